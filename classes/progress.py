"""How far each pupil of a class has come."""

from collections import defaultdict
from dataclasses import dataclass

from classes.models import Pupil, by_name
from games.rules.mangala import MANGALA
from history.ladder import has_climbed
from history.models import OfflineWin, Record
from players.models import BotLevel, bot_username
from ratings.glicko import NEW_PUPIL
from ratings.models import Rating
from tutorial.lessons import LESSONS
from tutorial.models import CompletedLesson

_LADDER = [bot_username(level, MANGALA.key) for level in BotLevel.values]


@dataclass(frozen=True)
class Progress:
    pupil: Pupil
    lessons: list[bool]
    """Whether each is done, in their order."""
    record: Record
    best_bot: str
    """The strongest level that they have beaten without taking a turn back, or empty."""
    ratings: dict[str, Rating]
    """By game, for those that they have played rated."""

    @property
    def lessons_done(self) -> int:
        return sum(self.lessons)

    def strength(self, rules_key: str) -> tuple[float, int, float, int]:
        """Only to put a class in order. Two made-up draws keep one lucky game from leading."""
        rating = self.ratings[rules_key].rating if rules_key in self.ratings else NEW_PUPIL.rating
        share = (self.record.won + self.record.drawn / 2 + 1) / (self.record.played + 2)
        return rating, ["", *BotLevel.values].index(self.best_bot), share, self.lessons_done


def progress_of(class_id: int) -> list[Progress]:
    theirs = {"player__pupil__classroom": class_id}
    done = set(CompletedLesson.objects.filter(**theirs).values_list("player", "slug"))
    records = {each.player_id: each for each in Record.objects.filter(opponent=None, **theirs)}
    beaten = defaultdict[int, set[str]](set)
    met = Record.objects.filter(opponent__username__in=_LADDER, **theirs)
    for player_id, level, *counts in met.values_list(
        "player", "opponent__bot_level", "won", "drawn"
    ):
        if has_climbed(MANGALA.key, level, *counts):
            beaten[player_id].add(level)
    for player_id, level in (
        OfflineWin.objects.filter(**theirs).values_list("player", "level").distinct()
    ):
        beaten[player_id].add(level)
    ratings = defaultdict[int, dict[str, Rating]](dict)
    for rating in Rating.objects.filter(in_school=True, games__gt=0, **theirs):
        ratings[rating.player_id][rating.rules_key] = rating
    pupils = Pupil.objects.filter(classroom=class_id).select_related("player")
    return [
        Progress(
            each,
            [(each.pk, lesson.topic.slug) in done for lesson in LESSONS],
            records.get(each.pk) or Record(),
            max(beaten[each.pk], key=BotLevel.values.index, default=""),
            ratings[each.pk],
        )
        for each in by_name(pupils)
    ]

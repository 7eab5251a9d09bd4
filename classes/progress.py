"""How far each pupil of a class has come."""

from collections import defaultdict
from dataclasses import dataclass

from classes.models import Pupil
from history.models import Record
from players.models import BotLevel
from players.typed_names import alphabetical
from tutorial.lessons import LESSONS
from tutorial.models import CompletedLesson


@dataclass(frozen=True)
class Progress:
    pupil: Pupil
    lessons: list[bool]
    """Whether each is done, in their order."""
    record: Record
    best_bot: str
    """The strongest level that they have beaten without taking a turn back, or empty."""

    @property
    def lessons_done(self) -> int:
        return sum(self.lessons)

    @property
    def strength(self) -> tuple[int, float, int]:
        """Only to put a class in order. Two made-up draws keep one lucky game from leading."""
        share = (self.record.won + self.record.drawn / 2 + 1) / (self.record.played + 2)
        return ["", *BotLevel.values].index(self.best_bot), share, self.lessons_done


def progress_of(class_id: int) -> list[Progress]:
    theirs = {"player__pupil__classroom": class_id}
    done = set(CompletedLesson.objects.filter(**theirs).values_list("player", "slug"))
    records = {each.player_id: each for each in Record.objects.filter(opponent=None, **theirs)}
    beaten = defaultdict[int, set[str]](set)
    wins = Record.objects.filter(won__gt=0, opponent__kind="bot", **theirs)
    for player_id, level in wins.values_list("player", "opponent__bot_level"):
        beaten[player_id].add(level)
    pupils = Pupil.objects.filter(classroom=class_id).select_related("player")
    return [
        Progress(
            each,
            [(each.pk, lesson.topic.slug) in done for lesson in LESSONS],
            records.get(each.pk) or Record(),
            max(beaten[each.pk], key=BotLevel.values.index, default=""),
        )
        for each in sorted(pupils, key=lambda each: alphabetical(each.label))
    ]

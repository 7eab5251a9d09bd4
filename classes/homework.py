"""Who has done their homework. It is read from what they did, so nobody hands anything in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from classes.models import Homework, Pupil
from games.rules.mangala import MANGALA
from history.ladder import has_climbed
from history.models import OfflineWin, Result
from players.models import BotLevel, bot_username
from puzzles import shipped
from puzzles.models import Attempt
from puzzles.puzzle import Puzzle
from puzzles.words import THEMES
from tutorial.lessons import LESSONS
from tutorial.models import CompletedLesson

Kind = Homework.Kind
# A pupil is still reminded for this long after the date.
OVERDUE_FOR = timedelta(days=14)


@dataclass(frozen=True)
class Effort:
    """One pupil's, at one piece of homework."""

    homework: Homework
    pupil: Pupil
    done_at: dict[str, datetime]
    """By lesson, puzzle or bot."""

    @property
    def done(self) -> bool:
        return len(self.done_at) == len(self.homework.parts)

    @property
    def late(self) -> bool:
        last = max(self.done_at.values()) if self.done else timezone.now()
        return timezone.localdate(last) > self.homework.due

    @property
    def url(self) -> str:
        """Of its first part that is not done. A bot's game takes a form."""
        parts = self.homework.parts
        part = next((each for each in parts if each not in self.done_at), parts[0])
        if self.homework.kind == Kind.LESSONS:
            return reverse("learn", fragment=part)
        return reverse("puzzle", args=[part], query={"set": "-".join(parts)})


@dataclass(frozen=True)
class Marking:
    homework: Homework
    efforts: list[Effort]
    missed: list[tuple[int, Puzzle, list[Pupil]]]
    """Each puzzle's number, and whose first try at it failed. The most missed comes first."""

    @property
    def done(self) -> int:
        return sum(each.done for each in self.efforts)

    @property
    def subject(self) -> str:
        homework = self.homework
        if homework.kind == Kind.PUZZLES:
            return str(THEMES[homework.theme].name) if homework.theme else ""
        if homework.kind == Kind.BOT:
            return str(BotLevel(homework.parts[0]).label)
        topics = (each.topic for each in LESSONS if each.topic.slug in homework.parts)
        return ", ".join(str(topic.title) for topic in topics)


def marked(homework: Sequence[Homework], pupils: Sequence[Pupil]) -> list[Marking]:
    """In four queries at most, however many there are of either."""
    theirs = {"player__in": [each.pk for each in pupils]}
    parts = {kind: [p for h in homework if h.kind == kind for p in h.parts] for kind in Kind}
    lessons = CompletedLesson.objects.filter(slug__in=parts[Kind.LESSONS], **theirs)
    tries = list(Attempt.objects.filter(puzzle__in=parts[Kind.PUZZLES], **theirs))
    since = min((h.set_at for h in homework if h.kind == Kind.BOT), default=timezone.now())
    wins = _wins(parts[Kind.BOT], pupils, since)
    done = {
        Kind.LESSONS: {(each.player_id, each.slug): each.at for each in lessons},
        Kind.PUZZLES: {(t.player_id, t.puzzle): t.solved_at for t in tries if t.solved_at},
    }
    failed = {(each.player_id, each.puzzle) for each in tries if not each.right}
    markings = []
    for each in homework:
        done[Kind.BOT] = {key: at for key, at in wins if at >= each.set_at}
        times = done[Kind(each.kind)]
        efforts = [
            Effort(
                each, pupil, {p: times[pupil.pk, p] for p in each.parts if (pupil.pk, p) in times}
            )
            for pupil in pupils
        ]
        missed = [
            (number, shipped.by_id()[part], who)
            for number, part in enumerate(each.parts, start=1)
            if each.kind == Kind.PUZZLES and (who := [p for p in pupils if (p.pk, part) in failed])
        ]
        markings.append(Marking(each, efforts, sorted(missed, key=lambda row: -len(row[2]))))
    return markings


def _wins(
    levels: list[str], pupils: Sequence[Pupil], since: datetime
) -> list[tuple[tuple[int, str], datetime]]:
    """Those that would count on the ladder, by pupil and level, the earliest last."""
    results = Result.objects.filter(
        player__in=[each.pk for each in pupils],
        opponent__username__in=[bot_username(level, MANGALA.key) for level in levels],
        verdict__in=(Result.Verdict.WON, Result.Verdict.DRAWN),
        game__ended_at__gte=since,
    )
    offline = OfflineWin.objects.filter(
        player__in=[each.pk for each in pupils], level__in=levels, at__gte=since
    )
    wins = [((each.player_id, each.level), each.at) for each in offline] + [
        ((each.player_id, level), each.game.ended_at or since)
        for each in results.select_related("game", "opponent")
        for level, won in [(each.opponent.bot_level, each.verdict == Result.Verdict.WON)]
        if each.game.counts_in_records and has_climbed(MANGALA.key, level, won, not won)
    ]
    return sorted(wins, key=lambda win: win[1], reverse=True)


def for_pupil(pupil: Pupil, today: date) -> list[Marking]:
    """What is still to do comes first. What is done stays until its date."""
    recent = pupil.classroom.homework.filter(due__gte=today - OVERDUE_FOR).order_by("due", "pk")
    shown = (m for m in marked(list(recent), [pupil]) if not m.done or m.homework.due >= today)
    return sorted(shown, key=lambda each: each.done)

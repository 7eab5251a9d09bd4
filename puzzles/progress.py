"""How a player is doing at puzzles."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from live.wire import Message
from puzzles import shipped
from puzzles.models import Attempt, PuzzleRecord, SolvedDay
from puzzles.words import THEMES, Theme
from ratings.models import label
from ratings.reading import are_hidden_from

# Before so many first tries, a rating swings by hundreds and says little.
RATING_SHOWN_AFTER = 10
RECENT_TRIES = 200
WEAK_TRIES, WEAK_BELOW, WEAK_SHOWN = 4, 0.6, 2
DAY = timedelta(days=1)


@dataclass(frozen=True)
class ThemeScore:
    theme: Theme
    tried: int
    right: int
    weak: bool


@dataclass(frozen=True)
class Streak:
    # It stands until a whole day has gone by without its puzzle.
    length: int
    # The last seven days, ending with today, and whether each was solved.
    week: list[tuple[date, bool]]

    @property
    def today(self) -> bool:
        return self.week[-1][1]


def record_of(player_id: int | None) -> PuzzleRecord:
    found = PuzzleRecord.objects.filter(player=player_id).first() if player_id else None
    return found or PuzzleRecord()


def rating_label(record: PuzzleRecord, now: datetime) -> str:
    """Empty for a newcomer, and for whoever hides ratings."""
    tries = attempts_of(record.pk)[:RATING_SHOWN_AFTER].count()
    shown = tries == RATING_SHOWN_AFTER and not are_hidden_from(record.pk)
    return label(record.at(now)) if shown else ""


def attempts_of(player_id: int | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player_id) if player_id else Attempt.objects.none()


def solved_count(player_id: int | None) -> int:
    return attempts_of(player_id).exclude(solved_at=None).count()


def theme_scores(player_id: int | None) -> list[ThemeScore]:
    tried, right = Counter[str](), Counter[str]()
    for each in attempts_of(player_id).order_by("-at")[:RECENT_TRIES]:
        themes = shipped.by_id()[each.puzzle].themes
        tried.update(themes)
        right.update(themes if each.right else ())
    shares = {theme: right[theme] / count for theme, count in tried.items() if count >= WEAK_TRIES}
    lowest = sorted(shares, key=shares.__getitem__)[:WEAK_SHOWN]
    return [
        ThemeScore(theme, tried[key], right[key], key in lowest and shares[key] < WEAK_BELOW)
        for key, theme in THEMES.items()
    ]


def streak_of(player_id: int | None, today: date) -> Streak:
    solved = SolvedDay.objects.filter(player=player_id).values_list("day", flat=True)
    days = set(solved) if player_id else set()
    last, length = today if today in days else today - DAY, 0
    while last - length * DAY in days:
        length += 1
    week = [today - back * DAY for back in range(6, -1, -1)]
    return Streak(length, [(day, day in days) for day in week])


def puzzles_for_download(player_id: int) -> Message:
    record = record_of(player_id)
    tries = attempts_of(player_id).order_by("at", "pk")
    days = SolvedDay.objects.filter(player=player_id).order_by("day")
    return {
        "rating": record.rated_at and round(record.rating),
        "best_sprint": record.best_sprint,
        "tries": list(tries.values("puzzle", "at", "right", "rating_change", "solved_at")),
        "daily_solved_on": list(days.values_list("day", flat=True)),
    }

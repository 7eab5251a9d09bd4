"""Which of the shipped puzzles to offer."""

import random
from collections.abc import Collection
from datetime import date
from functools import cache

from puzzles import shipped
from puzzles.puzzle import Puzzle

# A little below one's rating, so that rather more than half go well.
EASIER_BY = 50
DRAWN_FROM = 40
DAILY_RATINGS = range(800, 1300)
SPRINT_PUZZLES, SPRINT_STEP, SPRINT_LONGEST = 80, 14, 4
# The ratings that a set of puzzles starts and ends at.
GRADES = {"easy": (450, 800), "medium": (800, 1300), "hard": (1300, 2000)}


def to_match(rating: float, theme: str, tried: Collection[str], rng: random.Random) -> Puzzle:
    """A new one, while there are any."""
    every = shipped.by_rating(theme)
    new = [each for each in every if each.id not in tried]
    return rng.choice(shipped.nearest(new or every, rating - EASIER_BY, DRAWN_FROM))


def daily(day: date) -> Puzzle:
    return _dailies()[day.toordinal() % len(_dailies())]


@cache
def _dailies() -> list[Puzzle]:
    """Their ids put them in no order that anyone would notice."""
    fit = (each for each in shipped.by_rating() if each.rating in DAILY_RATINGS)
    return sorted((e for e in fit if len(e.steps) > 1 and e.goal == "win"), key=lambda e: e.id)


def for_sprint(rng: random.Random) -> list[Puzzle]:
    """Short ones, since the clock runs while the stones are sown."""
    short = [each for each in shipped.by_rating() if len(each.moves) <= SPRINT_LONGEST]
    first, picked = short[0].rating, []
    for place in range(SPRINT_PUZZLES):
        picked.append(rng.choice(shipped.nearest(short, first + place * SPRINT_STEP, DRAWN_FROM)))
        short = [each for each in short if each is not picked[-1]]
    return sorted(picked, key=lambda each: each.rating)


def for_set(
    theme: str, grade: str, count: int, rng: random.Random, used: Collection[str] = ()
) -> list[Puzzle]:
    """From the grade's ratings. A theme that has too few there adds the nearest."""
    low, high = GRADES[grade]
    every = rng.sample(shipped.by_rating(theme), len(shipped.by_rating(theme)))
    every.sort(key=lambda each: (each.id in used, max(0, low - each.rating, each.rating - high)))
    return sorted(every[:count], key=lambda each: each.rating)

"""Standings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from tournaments.systems import fide, knockout
from tournaments.systems.fide import Measure, TieBreak
from tournaments.systems.records import Event, System

T = TypeVar("T")

USUAL_ORDER = tuple(TieBreak)


@dataclass(frozen=True, slots=True)
class Placing:
    player: int
    rank: int
    points: float
    measures: dict[TieBreak, Measure]
    set_difference: float


def applying_to(system: System, order: Iterable[TieBreak]) -> tuple[TieBreak, ...]:
    """In a round robin everyone has the same opponents, so Buchholz says nothing."""
    unfit = (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1) if system is System.ROUND_ROBIN else ()
    fitting = tuple(each for each in dict.fromkeys(order) if each not in unfit)
    return () if system is System.KNOCKOUT else fitting


def standings(event: Event, order: tuple[TieBreak, ...]) -> list[Placing]:
    """Best first. Set difference comes after `order`, and whoever is still level shares a rank."""
    points, sets = event.points(), _set_differences(event)
    if event.system is System.KNOCKOUT:
        reached, measured = knockout.progress(event), {}
        keys: dict[int, Any] = {player: -reached[player] for player in event.numbers}
    else:
        measured = fide.measure(event, order)
        keys = {player: (measured[player][0], -sets[player]) for player in event.numbers}
    return [
        Placing(player, rank, points[player], measured[player][1] if measured else {}, sets[player])
        for rank, player in ranked(event.numbers, keys.__getitem__)
    ]


def ranked(things: Iterable[T], key: Callable[[T], Any]) -> Iterator[tuple[int, T]]:
    """Lowest key first, as in 1, 2, 2, 4."""
    first_places: dict[Any, int] = {}
    for place, thing in enumerate(sorted(things, key=key), start=1):
        yield first_places.setdefault(key(thing), place), thing


def _set_differences(event: Event) -> dict[int, float]:
    differences = defaultdict[int, float](float)
    for pairs in event.rounds:
        for pair in pairs:
            if pair.b:
                differences[pair.a] += pair.set_difference
                differences[pair.b] -= pair.set_difference
    return differences

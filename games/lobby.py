"""Who is paired with whom, among those who search at one clock. Pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

FIRST_GAP = 100
ANYONE_AFTER_S = 3.5


@dataclass(frozen=True)
class Searcher:
    id: int
    rating: int
    waited_s: float
    # They saw this player waiting, and pressed to join them.
    wants: int | None = None

    @property
    def widest_gap(self) -> float:
        """It doubles each second."""
        return float("inf") if self.waited_s >= ANYONE_AFTER_S else FIRST_GAP * 2**self.waited_s


def pair_off(
    searchers: Iterable[Searcher], parted: Collection[frozenset[int]] = ()
) -> list[tuple[Searcher, Searcher]]:
    """Whoever has waited longest chooses first, and takes the nearest rating within their gap."""
    free = sorted(searchers, key=attrgetter("rating", "id"))
    by_id, pairs = {each.id: each for each in free}, []
    for one in sorted(free, key=lambda each: (each.wants is None, -each.waited_s, each.id)):
        if one.id not in by_id:
            continue
        choices = chain([by_id[one.wants]] if one.wants in by_id else [], _within_gap(one, free))
        others = (e for e in choices if e is not one and frozenset((one.id, e.id)) not in parted)
        if another := next(others, None):
            pairs.append((one, another) if one.waited_s >= another.waited_s else (another, one))
            for each in (one, another):
                del by_id[each.id], free[_place(each, free)]
    return pairs


def _place(one: Searcher, by_rating: list[Searcher]) -> int:
    return bisect_left(by_rating, (one.rating, one.id), key=attrgetter("rating", "id"))


def _within_gap(one: Searcher, by_rating: list[Searcher]) -> Iterator[Searcher]:
    """The nearest first, and of two as near, whoever has waited longer."""

    def distance(other: Searcher) -> tuple[int, float]:
        return abs(other.rating - one.rating), -other.waited_s

    low = bisect_left(by_rating, one.rating - one.widest_gap, key=attrgetter("rating"))
    high = bisect_right(by_rating, one.rating + one.widest_gap, key=attrgetter("rating"))
    yield from sorted(by_rating[low:high], key=distance)

"""Simulates the lobby's pairing at three sizes, and reports waits and gaps in rating.

Run it from the repository with `python -m scripts.bench_lobby`. It is seeded.
"""

import random
import statistics
from dataclasses import dataclass, field

from games.lobby import Searcher, pair_off

SWEEP_S = 0.5
# Those who search arrive within this, as after a bell.
ARRIVING_S = 10


@dataclass
class Found:
    waits_s: list[float] = field(default_factory=list)
    gaps: list[int] = field(default_factory=list)


def simulate(people: int, rng: random.Random, found: Found) -> None:
    """Pairs at each arrival and each sweep, as a server does. A wait begins once two are there."""
    ratings = [round(rng.gauss(1500, 300)) for _ in range(people)]
    arrivals_s = sorted(rng.uniform(0, ARRIVING_S) for _ in range(people))
    sweeps = [(SWEEP_S * tick, -1) for tick in range(round(2 * ARRIVING_S / SWEEP_S))]
    waiting: set[int] = set()
    for now_s, arriving in sorted([*zip(arrivals_s, range(people), strict=True), *sweeps]):
        waiting |= {arriving} - {-1}
        searchers = (Searcher(each, ratings[each], now_s - arrivals_s[each]) for each in waiting)
        for one, another in pair_off(searchers):
            waiting -= {one.id, another.id}
            found.waits_s += [min(each.waited_s, now_s - arrivals_s[1]) for each in (one, another)]
            found.gaps.append(abs(one.rating - another.rating))
    assert not waiting


def main() -> None:
    print("people | wait: median, 95th, longest | gap: median, 95th")
    for people, runs in ((2, 2000), (20, 200), (2000, 2)):
        rng, found = random.Random(people), Found()
        for _ in range(runs):
            simulate(people, rng, found)
        waits_s, gaps = (statistics.quantiles(each, n=20) for each in (found.waits_s, found.gaps))
        print(
            f"{people} | {waits_s[9]:.2f}, {waits_s[18]:.2f}, {max(found.waits_s):.2f} s"
            f" | {gaps[9]:.0f}, {gaps[18]:.0f}"
        )


if __name__ == "__main__":
    main()

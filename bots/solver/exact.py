"""Exact answers about a position, all built from the yes-or-no search in `bounds`."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from bots.rows import PITS, play, stones_in_pit, stones_in_row
from bots.solver.bounds import NODE_LIMIT, NODES, WORK_BITS, bound
from bots.solver.endgames import EndgameTable
from bots.solver.estimates import INFINITY, STONE, glance, move_estimates
from bots.solver.ranks import rank


class UnfinishedError(Exception):
    """The search reached its limit. What it had proved by then is remembered."""


def legal_pits(row: int) -> list[int]:
    return [pit for pit in range(PITS) if stones_in_pit(row, pit)]


class Solver:
    def __init__(self, table: EndgameTable, memory_bits: int = 22) -> None:
        """It remembers `2 ** memory_bits` positions, at eight bytes each."""
        self.table = table
        self.memory = np.zeros(1 << memory_bits, np.int64)
        self.counters = np.zeros(2, np.int64)
        self.counters[NODE_LIMIT] = sys.maxsize
        self._aged_at = 0

    @property
    def nodes(self) -> int:
        return int(self.counters[NODES])

    def age(self) -> None:
        """Call between tasks, so that the costly proofs of old ones give way to new ones."""
        if self.nodes - self._aged_at > len(self.memory) // 2:
            self._aged_at = self.nodes
            self.memory &= ~WORK_BITS

    @contextmanager
    def node_limit(self, nodes: int) -> Iterator[None]:
        self.counters[NODE_LIMIT] = self.nodes + nodes
        try:
            yield
        finally:
            self.counters[NODE_LIMIT] = sys.maxsize

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self.counters.__setitem__, (NODE_LIMIT, -1))
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self.counters[NODE_LIMIT] = sys.maxsize

    def bound(self, mine: int, theirs: int, goal: int) -> int:
        """As `bounds.bound`, for a goal of any parity."""
        if (key := rank(mine, theirs)) < len(self.table):
            return int(self.table[key])
        goal += (goal + stones_in_row(mine + theirs)) % 2
        found: int = bound(mine, theirs, goal, self.table, self.memory, self.counters)
        if self.counters[NODES] > self.counters[NODE_LIMIT]:
            raise UnfinishedError
        return found

    def move_bound(self, mine: int, theirs: int, pit: int, goal: int) -> int:
        """The same for the value of sowing that pit."""
        mine, theirs, gain, again = play(mine, theirs, pit)
        if again:
            return int(gain + self.bound(mine, theirs, goal - gain))
        return int(gain - self.bound(theirs, mine, gain - goal + 1))

    def reaches(self, mine: int, theirs: int, pit: int, goal: int) -> bool:
        return self.move_bound(mine, theirs, pit, goal) >= goal

    def pits_reaching(self, mine: int, theirs: int, goal: int) -> list[int]:
        return [pit for pit in legal_pits(mine) if self.reaches(mine, theirs, pit, goal)]

    def value(self, mine: int, theirs: int) -> int:
        high: int = stones_in_row(mine + theirs)
        low = -high
        guess = round(glance(mine, theirs, 4, -INFINITY, INFINITY) / STONE)
        while low < high:
            goal = min(high, max(guess, low + 2))
            guess = self.bound(mine, theirs, goal)
            low, high = (guess, high) if guess >= goal else (low, guess)
        return low

    def value_and_pit(self, mine: int, theirs: int) -> tuple[int, int]:
        """The value, and one pit that keeps it."""
        value = self.value(mine, theirs)
        pits = move_estimates(mine, theirs, 2)
        return value, next(pit for pit in pits if self.reaches(mine, theirs, pit, value))

    def solve(self, mine: int, theirs: int) -> tuple[int, list[int]]:
        """The value, and every pit that keeps it."""
        value = self.value(mine, theirs)
        return value, self.pits_reaching(mine, theirs, value)

    def ways_to_go_wrong(self, mine: int, theirs: int, pit: int, value: int) -> int:
        """How many replies would give away some of `value`, which sowing `pit` keeps.

        After an extra turn, it is the most that the rest of the turn can leave.
        """
        mine, theirs, gain, again = play(mine, theirs, pit)
        if again:
            return max(
                self.ways_to_go_wrong(mine, theirs, following, value - gain)
                for following in self.pits_reaching(mine, theirs, value - gain)
            )
        return len(legal_pits(theirs)) - len(self.pits_reaching(theirs, mine, gain - value))

    def trickiest(self, mine: int, theirs: int, pits: list[int], value: int) -> list[int]:
        """Of pits that keep `value`, those that leave the most ways to go wrong."""
        if len(pits) == 1:
            return pits
        ways = {pit: self.ways_to_go_wrong(mine, theirs, pit, value) for pit in pits}
        return [pit for pit in pits if ways[pit] == max(ways.values())]

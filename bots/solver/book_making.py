"""Works out the opening book."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numba import njit

from bots.rows import PITS, pack, play, stones_in_pit, stones_in_row
from bots.solver.book import EXACT_STONES, Book, SortedMap, move_key, pack_pits, unpack_pits
from bots.solver.estimates import move_estimates
from bots.solver.exact import Solver, legal_pits
from bots.solver.ranks import rank
from games.rules.mangala import START

# Any winning move will do, so the book takes one that looks strong and needs few entries after it.
# Taking the strongest alone makes it many times too large.
GROWTH_A_STONE = 1.5
WORTH_OF_A_STONE = 0.3
# A second winning move brings its own tree of replies, so it must be early and nearly as good.
VARY_FROM_STONES = 38
VARY_WITHIN = 0.5
# With fewer stones in play, a review finds the values itself.
VALUES_FROM_STONES = 36

# Above this, a review's search may take seconds over one position.
LIKELY_FROM_STONES = 40
# Players who care nothing, a little or much for a stone, and how many turns they look ahead.
STYLES = ((0.0, 2), (0.7, 2), (0.9, 3), (1.1, 5))

# The rows of the side to move and the other, and the mover's lead in the stores.
Node = tuple[int, int, int]
Advance = Callable[[float], object]
START_NODE = (*pack(START, 0), 0)


def after(node: Node, pit: int) -> tuple[Node, bool]:
    """The next position, and whether the same side moves in it."""
    mine, theirs, gain, again = play(node[0], node[1], pit)
    lead = node[2] + gain
    return ((mine, theirs, lead) if again else (theirs, mine, -lead)), again


def _in_book(node: Node) -> bool:
    return bool(stones_in_row(node[0] + node[1]) > EXACT_STONES)


@njit("float64(int64, int64, int64)", cache=True)
def _entries_needed(mine: int, theirs: int, turns: int) -> float:
    """A guess. The opponent moves when `turns` is odd, and each of their moves needs an answer."""
    stones = stones_in_row(mine + theirs)
    if stones <= EXACT_STONES:
        return 0
    if turns == 0:
        return float(GROWTH_A_STONE ** (stones - EXACT_STONES))
    entries = 0 if turns % 2 else math.inf
    for pit in range(PITS):
        if stones_in_pit(mine, pit):
            my_next, their_next, _, again = play(mine, theirs, pit)
            if again:
                needed = _entries_needed(my_next, their_next, turns)
            else:
                needed = _entries_needed(their_next, my_next, turns - 1)
            entries = entries + needed if turns % 2 else min(entries, 1 + needed)
    return entries


def likely_positions(start: Node, least: float) -> Iterator[tuple[int, int]]:
    """Depth first. Each side keeps one of the `STYLES` for the whole game, drawn by lot."""
    sure = np.ones(len(STYLES))
    waiting = [(start, sure, sure)]
    while waiting:
        node, movers, others = waiting.pop()
        if movers.mean() * others.mean() < least:
            continue
        if stones_in_row(node[0] + node[1]) < LIKELY_FROM_STONES:
            continue
        yield node[:2]
        pits = legal_pits(node[0])
        looks = {turns: move_estimates(node[0], node[1], turns) for _, turns in STYLES}
        odds = np.exp([[care * looks[turns][pit] for care, turns in STYLES] for pit in pits])
        for pit, chances in zip(pits, movers * odds / odds.sum(axis=0), strict=True):
            following, again = after(node, pit)
            waiting.append((following, chances, others) if again else (following, others, chances))


class BookMaker:
    """The calls to each method's `advance` add up to 1, as if all branches were equally large."""

    def __init__(self, solver: Solver, draft: Book | None = None) -> None:
        """Whatever `draft` holds is taken over, so a run can be continued."""
        self.solver = solver
        self.moves = draft.moves.as_dict() if draft else {}
        self.openings = draft.openings.as_dict() if draft else {}
        self._walked: set[tuple[int, bool]] = set()

    def book(self) -> Book:
        return Book(SortedMap.of(self.moves), SortedMap.of(self.openings))

    def add_moves(self, start: Node, advance: Advance, *, perfect_starts: bool) -> None:
        """Decides every position that Perfect can reach from one seat."""
        # Depth first, since neighbouring positions share most of their proofs.
        waiting = [(start, perfect_starts, 1.0)]
        while waiting:
            node, perfect_moves, share = waiting.pop()
            key = move_key(*node)
            if not _in_book(node) or (key, perfect_moves) in self._walked:
                advance(share)
                continue
            self._walked.add((key, perfect_moves))
            if perfect_moves and key not in self.moves:
                self.moves[key] = pack_pits(self._winning(node) or self._drawing(*node))
            pits = unpack_pits(self.moves[key]) if perfect_moves else legal_pits(node[0])
            for pit in pits:
                following, again = after(node, pit)
                waiting.append((following, perfect_moves == again, share / len(pits)))

    def _winning(self, node: Node) -> list[int]:
        mine, theirs, lead = node
        prices = {
            pit: math.log(0.3 + self._new_entries(node, pit)) - WORTH_OF_A_STONE * looks
            for pit, looks in move_estimates(mine, theirs, 2).items()
        }
        wanted = 2 if stones_in_row(mine + theirs) >= VARY_FROM_STONES else 1
        found: list[int] = []
        for pit in sorted(prices, key=prices.__getitem__):
            if found and (len(found) == wanted or prices[pit] > prices[found[0]] + VARY_WITHIN):
                break
            if self.solver.reaches(mine, theirs, pit, 2 - lead):
                found.append(pit)
        return found

    def _new_entries(self, node: Node, pit: int) -> float:
        following, again = after(node, pit)
        if (move_key(*following), again) in self._walked:
            return 0
        return float(_entries_needed(following[0], following[1], 4 if again else 3))

    def _drawing(self, mine: int, theirs: int, lead: int) -> list[int]:
        if not (drawing := self.solver.pits_reaching(mine, theirs, -lead)):
            raise ValueError("the position is lost")
        return self.solver.trickiest(mine, theirs, drawing, -lead)

    def add_first_mistakes(self, start: Node, advance: Advance) -> None:
        """Values along the start of every drawn line, and for every move that leaves one."""
        seen: set[Node] = set()
        waiting = [(start, 1.0)]
        while waiting:
            node, share = waiting.pop()
            wanted = node not in seen and stones_in_row(node[0] + node[1]) >= VALUES_FROM_STONES
            seen.add(node)
            if wanted and self._value(node[0], node[1]) == -node[2]:
                pits = legal_pits(node[0])
                waiting += [(after(node, pit)[0], share / len(pits)) for pit in pits]
            else:
                advance(share)

    def add_first_plies(self, start: Node, plies: int, advance: Advance) -> None:
        """Values for every position after at most that many sowings."""
        waiting = [(start, plies, 1.0)]
        while waiting:
            node, left, share = waiting.pop()
            self._value(*node[:2])
            if left and _in_book(node):
                pits = legal_pits(node[0])
                waiting += [(after(node, pit)[0], left - 1, share / len(pits)) for pit in pits]
            else:
                advance(share)

    def add_likely(self, start: Node, one_in: int, advance: Advance) -> None:
        """Values for the costly positions that one game in so many is expected to reach."""
        likely = [*likely_positions(start, 1 / one_in)]
        # From the end backwards, since a position's proofs are built on those of its moves.
        for mine, theirs in reversed(likely):
            self._value(mine, theirs)
            advance(1 / len(likely))

    def _value(self, mine: int, theirs: int) -> int:
        if (key := rank(mine, theirs)) not in self.openings:
            self.solver.age()
            value, best = self.solver.value_and_pit(mine, theirs)
            self.openings[key] = value << 3 | best
        return self.openings[key] >> 3

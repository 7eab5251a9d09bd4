"""How often each player of a game chose one of the solver's moves."""

from contextlib import suppress

from bots.review.findings import Study
from bots.rows import pack, stones_in_row
from bots.solver.exact import Solver, UnfinishedError, legal_pits

NODES = 600_000
# With fewer, a careful child can count to the end.
LEAST_STONES = 10


def best_choices(moves: str, solver: Solver) -> list[tuple[int, int]]:
    """For the starter and the other: their real choices, and how many they made best.

    It solves from the end backwards, for as far as its nodes reach.
    """
    counts = [[0, 0], [0, 0]]
    solver.age()
    with suppress(UnfinishedError), solver.node_limit(NODES):
        for position, move in zip(Study(moves).positions()[1:], reversed(moves), strict=True):
            assert position.side is not None
            mine, theirs = pack(position.board, position.side)
            if stones_in_row(mine + theirs) < LEAST_STONES:
                continue
            best = solver.solve(mine, theirs)[1]
            if len(best) < len(legal_pits(mine)):
                counts[position.side][0] += 1
                counts[position.side][1] += int(move) - 1 in best
    return [(choices, best) for choices, best in counts]

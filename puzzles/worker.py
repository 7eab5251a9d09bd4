"""What runs in a thinking process. The server imports this without loading numba."""

from bots.solver.storage import TableFile
from bots.worker import REVIEW_MEMORY_BITS
from games.rules.protocol import Json

Turns = list[tuple[tuple[int, ...], str]]


def make(turns: Turns, file: TableFile) -> list[Json]:
    from bots.solver.tables import solver_for
    from puzzles.making.mistakes import from_mistakes

    return from_mistakes(solver_for(file, REVIEW_MEMORY_BITS), turns)

import random

from bots.choice import choose_pit
from bots.engines import Tools, Turn
from bots.levels import PERFECT
from bots.solver.storage import TableFile


def choose_move(turn: Turn, tools: Tools, rng: random.Random) -> str:
    position = turn.position
    return str(pit_for(position.board, position.side, turn.strength, tools.table, rng))


def pit_for(
    board: tuple[int, ...], side: int, strength: int, table: TableFile, rng: random.Random
) -> int:
    if strength != PERFECT:
        return choose_pit(board, side, strength, rng)
    # Late, since the solver takes longer to compile than a server should wait at its start.
    from bots.solver.perfect import perfect_pit
    from bots.solver.tables import solver_for

    return perfect_pit(solver_for(table), board, side, rng)

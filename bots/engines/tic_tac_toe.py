"""Minimax on the rules themselves: the game has only 5,478 positions."""

import random
from functools import cache

from bots.engines import Tools, Turn
from bots.levels import level_of
from games.rules.lines import TIC_TAC_TOE, Position

# How many marks ahead it may look, of which one is drawn for each move. One finds a win, two a
# block, and four a fork against it.
PLIES = {"easy": (0, 1, 1, 2), "medium": (2, 2, 4), "hard": (9,)}


def choose_move(turn: Turn, tools: Tools, rng: random.Random) -> str:
    return rng.choice(best_moves(turn.position, rng.choice(PLIES[level_of(turn.strength)])))


def best_moves(position: Position, plies: int) -> list[str]:
    values = {move: _value(position, move, plies) for move in TIC_TAC_TOE.legal_moves(position)}
    return [move for move, value in values.items() if value == max(values.values())]


@cache
def _value(position: Position, move: str, plies: int) -> int:
    """For the mover. A win is worth more the sooner it comes."""
    if plies == 0:
        return 0
    after = TIC_TAC_TOE.play(position, move).position
    if after.side is None:
        return plies if after.line else 0
    return -max(_value(after, answer, plies - 1) for answer in TIC_TAC_TOE.legal_moves(after))

"""A bot's move. Importing this loads numba and compiles the search, or reads it from the cache."""

import random

from bots.levels import LEVELS, SKILLS
from bots.rows import PITS, pack
from bots.search import STONE, search
from games.rules.mangala import ROWS, START


def choose_pit(board: tuple[int, ...], side: int, strength: int, rng: random.Random) -> int:
    """A pit from 1 to 6, the same for the same state of `rng` on any machine."""
    skill = SKILLS[strength]
    mine, theirs = pack(board, side)
    if not (mine and theirs):
        raise ValueError("the game is over")
    pits = [pit for pit in range(PITS) if board[ROWS[side][pit]]]
    if len(pits) == 1:
        return pits[0] + 1
    rng.shuffle(pits)
    bonuses = {pit: rng.randint(0, round(skill.blur_stones * STONE)) for pit in pits}
    return search(mine, theirs, bonuses, skill.plies, skill.nodes).pit + 1


def warm_up() -> None:
    """Pays what a first call costs, so that no player waits for it."""
    choose_pit(START, 0, LEVELS["medium"][0], random.Random(0))

"""A Mangala bot's move. Importing this loads numba and compiles the search, or reads its cache."""

import random

from bots.levels import LEVELS, SKILLS
from bots.rows import PITS, pack, play
from bots.search import STONE, search
from games.rules.mangala import ROWS, START

# It only varies the games: final scores lie two stones apart, so it cannot spoil an ending that
# the search has seen through.
BLUR = STONE // 2


def choose_pit(board: tuple[int, ...], side: int, strength: int, rng: random.Random) -> int:
    """A pit from 1 to 6, the same for the same state of `rng` on any machine."""
    skill = SKILLS[strength]
    mine, theirs = pack(board, side)
    if not (mine and theirs):
        raise ValueError("the game is over")
    pits = [pit for pit in range(PITS) if board[ROWS[side][pit]]]
    rng.shuffle(pits)
    gains = {pit: max(0, play(mine, theirs, pit)[2]) for pit in pits}
    seen = [p for p in pits if rng.random() < skill.notices + (gains[p] / skill.obvious) ** 2]
    if len(seen) <= 1:
        return (seen or pits)[0] + 1
    bonuses = {pit: rng.randint(0, BLUR) + round(skill.greed * gains[pit] * STONE) for pit in seen}
    plies = 1 if rng.random() < skill.hasty else skill.plies
    return search(mine, theirs, bonuses, plies, skill.nodes).pit + 1


def warm_up() -> None:
    """Pays what a first call costs, so that no player waits for it."""
    choose_pit(START, 0, LEVELS["5"][0], random.Random(0))

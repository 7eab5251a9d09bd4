"""The bots' levels, as bands of strengths, and the games that have them.

Games store their strength, so a number must keep its level once it has been used.
"""

import random
from dataclasses import dataclass

from games.rules import RULES
from games.rules.mangala import MANGALA

PERFECT = 12
# From the bottom of the ladder.
LEVELS: dict[str, range] = {
    "1": range(13, 15),
    "easy": range(0, 4),
    "medium": range(4, 8),
    "4": range(15, 17),
    "5": range(17, 19),
    "6": range(19, 21),
    "hard": range(8, 12),
    "perfect": range(PERFECT, PERFECT + 1),
}
LEVELS_OF: dict[str, tuple[str, ...]] = dict.fromkeys(RULES, ("easy", "medium", "hard")) | {
    MANGALA.key: tuple(LEVELS)
}
# Each level by its place on the ladder, and by its name if it has one.
SPELLINGS = {str(number): level for number, level in enumerate(LEVELS, start=1)} | {
    level: level for level in LEVELS
}


@dataclass(frozen=True)
class Skill:
    """A Mangala bot below Perfect. It plays the best move that it sees, and errs by not seeing."""

    plies: int
    # The chance that it thinks about a quiet move at all. What a move wins draws the eye.
    notices: float = 1
    # It never overlooks a move that wins this many stones.
    obvious: int = 16
    # The chance that it moves without a look at the answer.
    hasty: float = 0
    # What a stone won at once is worth to it, beyond a stone.
    greed: float = 0
    nodes: int = 10_000


SKILLS: dict[int, Skill] = {
    13: Skill(plies=1, notices=0.02),
    14: Skill(plies=1, notices=0.05),
    0: Skill(plies=1, notices=0.40, obvious=8),
    1: Skill(plies=1, notices=0.44, obvious=8),
    2: Skill(plies=1, notices=0.48, obvious=8),
    3: Skill(plies=1, notices=0.52, obvious=8),
    4: Skill(plies=2, notices=0.90, hasty=0.15, greed=0.25),
    5: Skill(plies=2, notices=0.95, hasty=0.10, greed=0.25),
    6: Skill(plies=3, notices=0.90, hasty=0.25, greed=0.25),
    7: Skill(plies=3, notices=0.95, hasty=0.20, greed=0.25),
    15: Skill(plies=6, hasty=0.17, greed=0.3),
    16: Skill(plies=8, hasty=0.15, greed=0.3),
    17: Skill(plies=8, hasty=0.08, greed=0.1),
    18: Skill(plies=12, hasty=0.06, greed=0.1, nodes=20_000),
    19: Skill(plies=12, hasty=0.025, nodes=30_000),
    20: Skill(plies=16, hasty=0.012, nodes=90_000),
    8: Skill(plies=60, nodes=200_000),
    9: Skill(plies=60, nodes=400_000),
    10: Skill(plies=60, nodes=800_000),
    11: Skill(plies=60, nodes=1_500_000),
}


def draw_strength(level: str, rng: random.Random) -> int:
    return rng.choice(LEVELS[level])


def level_of(strength: int) -> str:
    return next(level for level, band in LEVELS.items() if strength in band)

"""The bots' levels, as bands on one scale of strength.

Games store their strength, so a number must keep its level once it has been used.
"""

import random
from dataclasses import dataclass

PERFECT = 12
LEVELS: dict[str, range] = {
    "easy": range(0, 4),
    "medium": range(4, 8),
    "hard": range(8, 12),
    "perfect": range(PERFECT, PERFECT + 1),
}


@dataclass(frozen=True)
class Skill:
    """How far a bot below Perfect looks, and how loosely it judges what it sees.

    It never prefers a move that looks more than `blur_stones` worse than another.
    """

    plies: int
    blur_stones: float
    nodes: int = 10_000


# Hard's blur only varies its games: final scores lie two stones apart, so it cannot spoil an
# ending that the search has seen through.
SKILLS: dict[int, Skill] = {
    0: Skill(plies=1, blur_stones=16),
    1: Skill(plies=1, blur_stones=14),
    2: Skill(plies=1, blur_stones=12),
    3: Skill(plies=1, blur_stones=10),
    4: Skill(plies=2, blur_stones=4),
    5: Skill(plies=2, blur_stones=2),
    6: Skill(plies=3, blur_stones=6),
    7: Skill(plies=3, blur_stones=4),
    8: Skill(plies=60, blur_stones=0.5, nodes=200_000),
    9: Skill(plies=60, blur_stones=0.5, nodes=400_000),
    10: Skill(plies=60, blur_stones=0.5, nodes=800_000),
    11: Skill(plies=60, blur_stones=0.5, nodes=1_500_000),
}


def draw_strength(level: str, rng: random.Random) -> int:
    return rng.choice(LEVELS[level])

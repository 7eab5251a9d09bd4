"""The puzzles that a device keeps."""

from functools import cache

from puzzles import shipped
from puzzles.puzzle import Puzzle

KEPT_PUZZLES = 300


@cache
def kept_puzzles() -> list[Puzzle]:
    """From the easiest to the hardest, as densely as the whole collection has them."""
    every = shipped.by_rating()
    return [every[place * len(every) // KEPT_PUZZLES] for place in range(KEPT_PUZZLES)]

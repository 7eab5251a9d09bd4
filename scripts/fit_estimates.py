"""Prints the weights in `bots/solver/estimates.py`, fitted to exact values by least squares.

Run it from the repository with `python -m scripts.fit_estimates`. It takes about two minutes.
"""

import random

import numpy as np

from bots.rows import PITS, pack, play, stones_in_pit, stones_in_row
from bots.solver.endgames import compute
from bots.solver.estimates import STONE
from bots.solver.exact import Solver, legal_pits
from games.rules.mangala import START

POSITIONS = 40_000
COLUMNS = 20
# Fuller pits are too rare to learn from.
FULLEST_PIT = 9


def sample(rng: random.Random) -> tuple[int, int]:
    """Where two greedy, careless players stand with about 22 to 29 stones in play."""
    mine, theirs = pack(START, 0)
    stones = rng.randint(22, 29)
    while stones_in_row(mine + theirs) > stones:
        moves = [play(mine, theirs, pit) for pit in legal_pits(mine)]
        mine, theirs, _, again = max(moves, key=lambda m: m[2] + 2 * m[3] + rng.uniform(0, 7))
        if not again:
            mine, theirs = theirs, mine
    return (mine, theirs) if mine else sample(rng)


def columns(mine: int, theirs: int) -> list[int]:
    pits = [stones_in_pit(row, pit) for row in (mine, theirs) for pit in range(PITS)]
    rows = [stones_in_row(mine), stones_in_row(theirs)]
    return [min(n, FULLEST_PIT) for n in pits] + [min(n, COLUMNS - 1) for n in rows]


def main() -> None:
    rng, solver = random.Random(1), Solver(compute(20))
    positions = [sample(rng) for _ in range(POSITIONS)]
    values = np.array([solver.value(*position) for position in positions])
    features = np.eye(COLUMNS)[[columns(*position) for position in positions]]
    features = features.reshape(POSITIONS, -1)
    ridge = 5 * np.eye(features.shape[1])
    fitted = np.linalg.solve(features.T @ features + ridge, features.T @ values)
    weights = np.round(fitted * STONE).astype(int).reshape(-1, COLUMNS)
    weights[: 2 * PITS, FULLEST_PIT:] = weights[: 2 * PITS, FULLEST_PIT, None]
    for line in weights:
        print(" ".join(f"{weight:3}" for weight in line))


if __name__ == "__main__":
    main()

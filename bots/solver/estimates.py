"""Quick guesses at a position's value, in `STONE`ths of a stone.

They decide which move the exact search tries first. So they change its speed, never its answers.
"""

import numpy as np
from numba import njit

from bots.rows import PITS, play, stones_in_pit, stones_in_row

STONE = 16
INFINITY = 10_000

# What 0, 1, 2… stones are worth in each of the mover's pits, then in each of the other's, then in
# each whole row. The last column stands for more, too. `scripts/fit_estimates.py` prints this.
WEIGHTS = """
 12  21   5 -17  -6 -14  -8  43 -14  -5  -5  -5  -5  -5  -5  -5  -5  -5  -5  -5
 12  -1 -13 -30  -7   8  44  -1  -3  10  10  10  10  10  10  10  10  10  10  10
 -2 -17 -30 -20  14  36  -5   6  10  27  27  27  27  27  27  27  27  27  27  27
-22 -20 -18   3  15   0  11  23  17  11  11  11  11  11  11  11  11  11  11  11
-29 -21 -10   9   1  26  14  17  21 -10 -10 -10 -10 -10 -10 -10 -10 -10 -10 -10
-35 -15   4 -10   7  17  17  25  10   0   0   0   0   0   0   0   0   0   0   0
-21 -25  -6   8 -31  17  12  26  22  16  16  16  16  16  16  16  16  16  16  16
  7  10  23  38  -4   5 -35  -3  -7 -16 -16 -16 -16 -16 -16 -16 -16 -16 -16 -16
 11  32  40  34   4 -29   4  -8 -19 -50 -50 -50 -50 -50 -50 -50 -50 -50 -50 -50
 29  32  27   3 -15   7  -1 -19 -25 -21 -21 -21 -21 -21 -21 -21 -21 -21 -21 -21
 41  30  17   6  11 -13 -18 -19 -30  -6  -6  -6  -6  -6  -6  -6  -6  -6  -6  -6
 56  36  12  15  -2  -8 -23 -23 -21 -22 -22 -22 -22 -22 -22 -22 -22 -22 -22 -22
  0  76  98  19 -12 -15 -19 -24 -25 -28 -23 -15 -12 -12  -6  -3  -2   2   8  12
  0  -9 -17  -7   4   6   9   5  10   9   3   0   4   0  -2   2   2   2   0  -3
"""
_MY_ROW, _THEIR_ROW = 2 * PITS, 2 * PITS + 1
_LISTED = np.array([line.split() for line in WEIGHTS.strip().splitlines()], np.int16)
_WEIGHTS = np.pad(_LISTED, ((0, 0), (0, 64 - _LISTED.shape[1])), mode="edge")


@njit("int64(int64, int64)", cache=True)
def estimate(mine: int, theirs: int) -> int:
    value: int = (
        _WEIGHTS[_MY_ROW, stones_in_row(mine)] + _WEIGHTS[_THEIR_ROW, stones_in_row(theirs)]
    )
    for pit in range(PITS):
        value += _WEIGHTS[pit, stones_in_pit(mine, pit)]
        value += _WEIGHTS[PITS + pit, stones_in_pit(theirs, pit)]
    return value


@njit("int64(int64, int64, int64, int64, int64)", cache=True, nogil=True)
def glance(mine: int, theirs: int, turns: int, alpha: int, beta: int) -> int:
    """Alpha-beta over that many whole turns, with `estimate` at the horizon."""
    best = -INFINITY
    for pit in range(PITS - 1, -1, -1):
        if not stones_in_pit(mine, pit):
            continue
        my_next, their_next, gain, again = play(mine, theirs, pit)
        gain *= STONE
        if my_next == 0:
            value = gain
        elif again:
            value = gain + glance(my_next, their_next, turns, alpha - gain, beta - gain)
        elif turns == 1:
            value = gain - estimate(their_next, my_next)
        else:
            value = gain - glance(their_next, my_next, turns - 1, gain - beta, gain - alpha)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best


def move_estimates(mine: int, theirs: int, turns: int) -> dict[int, float]:
    """The legal pits, the most promising first, and what each seems to gain in stones."""
    values = {}
    for pit in range(PITS):
        if stones_in_pit(mine, pit):
            my_next, their_next, gain, again = play(mine, theirs, pit)
            rest = 0
            if again:
                rest = glance(my_next, their_next, turns, -INFINITY, INFINITY)
            elif my_next:
                rest = -glance(their_next, my_next, turns - 1, -INFINITY, INFINITY)
            values[pit] = gain + rest / STONE
    return dict(sorted(values.items(), key=lambda item: -item[1]))

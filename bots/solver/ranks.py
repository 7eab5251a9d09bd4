"""Numbers every position, without gaps: by the stones in play, then by how the rows share them.

The number is a position's place in the endgame table and its key everywhere else.
"""

from math import comb

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bots.rows import ONE_IN_EACH_PIT, PITS
from games.rules.mangala import STONES

# By stones: how many different rows hold them.
ROW_COUNTS = np.array([comb(stones + PITS - 1, PITS - 1) for stones in range(STONES + 1)])
_TERMS = np.array(
    [[comb(stones + pit, pit + 1) for stones in range(STONES + 1)] for pit in range(PITS - 1)]
)


def _first_ranks() -> NDArray[np.int64]:
    firsts = np.zeros((STONES + 1, STONES + 1), np.int64)
    rank = 0
    for stones in range(STONES + 1):
        for mine in range(stones + 1):
            firsts[mine, stones - mine] = rank
            rank += ROW_COUNTS[mine] * ROW_COUNTS[stones - mine]
    return firsts


# By the stones in the mover's row and in the other.
FIRST_RANKS = _first_ranks()


@njit("int64(int64)", cache=True)
def _rank_of_sums(sums: int) -> int:
    """A row's place among those with as many stones, by the combinatorial number system.

    Moving a stone to the right always lowers it.
    """
    return (  # type: ignore[no-any-return]
        _TERMS[0, sums & 0xFF]
        + _TERMS[1, sums >> 8 & 0xFF]
        + _TERMS[2, sums >> 16 & 0xFF]
        + _TERMS[3, sums >> 24 & 0xFF]
        + _TERMS[4, sums >> 32 & 0xFF]
    )


@njit("int64(int64, int64)", cache=True)
def rank(mine: int, theirs: int) -> int:
    # Each byte of these products is the sum of the pits up to it.
    mine, theirs = mine * ONE_IN_EACH_PIT, theirs * ONE_IN_EACH_PIT
    my_stones, their_stones = mine >> 40 & 0xFF, theirs >> 40 & 0xFF
    return (  # type: ignore[no-any-return]
        FIRST_RANKS[my_stones, their_stones]
        + _rank_of_sums(mine) * ROW_COUNTS[their_stones]
        + _rank_of_sums(theirs)
    )


@njit("int64[::1](int64)", cache=True)
def rows_holding(stones: int) -> NDArray[np.int64]:
    """Every row with that many stones, in order of rank."""
    rows = np.empty(ROW_COUNTS[stones], np.int64)
    count = 0
    for five in range(stones + 1):
        for four in range(five + 1):
            for three in range(four + 1):
                for two in range(three + 1):
                    for one in range(two + 1):
                        sums = one | two << 8 | three << 16 | four << 24 | five << 32
                        rows[count] = (sums | stones << 40) - (sums << 8)
                        count += 1
    return rows

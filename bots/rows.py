"""A fast move generator for searches. `games.rules.mangala` is the authority on the rules.

A row is six bytes of one integer, pit 1 lowest, and pits count from 0 here. A position is the
mover's row and the other's: what can still be won does not depend on the stores.

numba checks a cached function against its own file alone, so after changing this one, delete
`bots/__pycache__` or its callers keep the old code.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.rules.mangala import ROWS, STONES

PITS = 6
# A lap as the mover sees it: their pits, their store, then the opponent's pits.
_STORE = 6
_LAP = 13
ONE_IN_EACH_PIT = 0x010101010101


def pack(board: tuple[int, ...], side: int) -> tuple[int, int]:
    """The row of `side`, then the opponent's."""
    mine, theirs = (bytes(board[hole] for hole in ROWS[seat]) for seat in (side, 1 - side))
    return int.from_bytes(mine, "little"), int.from_bytes(theirs, "little")


def _sowings() -> NDArray[np.int64]:
    """By pit and stones: what a sowing adds to each row and the store, and its last hole."""
    sowings = np.zeros((PITS, STONES + 1, 4), np.int64)
    for pit in range(PITS):
        for stones in range(1, STONES + 1):
            first = pit + 1 if stones == 1 else pit
            holes = [hole % _LAP for hole in range(first, first + stones)]
            sown = bytes(holes.count(hole) for hole in range(_LAP))
            sowings[pit, stones] = (
                int.from_bytes(sown[:_STORE], "little") - (stones << 8 * pit),
                int.from_bytes(sown[_STORE + 1 :], "little"),
                sown[_STORE],
                holes[-1],
            )
    return sowings


_SOWINGS = _sowings()


@njit("int64(int64, int64)", cache=True)
def stones_in_pit(row: int, pit: int) -> int:
    return row >> 8 * pit & 0xFF


@njit("int64(int64)", cache=True)
def stones_in_row(row: int) -> int:
    # The product's sixth byte is the sum of all six, and 48 stones never carry.
    return row * ONE_IN_EACH_PIT >> 40 & 0xFF


@njit("Tuple((int64, int64, int64, boolean))(int64, int64, int64)", cache=True)
def play(mine: int, theirs: int, pit: int) -> tuple[int, int, int, bool]:
    """Both rows after sowing a pit that has stones, the mover's gain, and whether they move again.

    The gain is the change in the store difference, so the final sweep can make it negative.
    Both rows are 0 once the game is over.
    """
    stones = stones_in_pit(mine, pit)
    mine += _SOWINGS[pit, stones, 0]
    theirs += _SOWINGS[pit, stones, 1]
    gain = _SOWINGS[pit, stones, 2]
    last = _SOWINGS[pit, stones, 3]

    if last > _STORE:
        target = last - _STORE - 1
        taken = stones_in_pit(theirs, target)
        if taken % 2 == 0:
            theirs -= taken << 8 * target
            gain += taken
    elif last < _STORE and stones_in_pit(mine, last) == 1:
        facing = PITS - 1 - last
        taken = stones_in_pit(theirs, facing)
        if taken:
            mine -= 1 << 8 * last
            theirs -= taken << 8 * facing
            gain += taken + 1

    if mine == 0:
        return 0, 0, gain + stones_in_row(theirs), False
    if theirs == 0:
        return 0, 0, gain - stones_in_row(mine), False
    return mine, theirs, gain, last == _STORE

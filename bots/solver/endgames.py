"""Computes the endgame table: a byte for each position, holding its value."""

from collections.abc import Callable

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bots.rows import PITS, play, stones_in_pit
from bots.solver.ranks import FIRST_RANKS, rank, rows_holding
from bots.solver.storage import table_bytes
from games.rules.mangala import STONES

EndgameTable = NDArray[np.int8]


def compute(stones: int, report: Callable[[int], object] = lambda positions: None) -> EndgameTable:
    """The table up to that many stones in play. `report` hears how many positions are done."""
    table = np.zeros(table_bytes(stones), np.int8)
    rows = [rows_holding(count) for count in range(stones + 1)]
    done = 0
    for in_play in range(2, stones + 1):
        for fewer in range(1, in_play // 2 + 1):
            more = in_play - fewer
            _fill(
                table, rows[more], rows[fewer], FIRST_RANKS[more, fewer], FIRST_RANKS[fewer, more]
            )
            done += len(rows[more]) * len(rows[fewer]) * (1 if more == fewer else 2)
            report(done)
    return table


@njit("int64(int8[::1], int64, int64)", cache=True, inline="always")
def _best_gain(table: EndgameTable, mine: int, theirs: int) -> int:
    best = -STONES
    for pit in range(PITS):
        if stones_in_pit(mine, pit):
            my_next, their_next, gain, again = play(mine, theirs, pit)
            if again:
                best = max(best, gain + table[rank(my_next, their_next)])
            else:
                best = max(best, gain - table[rank(their_next, my_next)])
    return best


@njit("void(int8[::1], int64[::1], int64[::1], int64, int64)", cache=True, nogil=True)
def _fill(
    table: EndgameTable, ones: NDArray[np.int64], others: NDArray[np.int64], first: int, mirror: int
) -> None:
    """Every pair of these rows, with either to move.

    One pass is enough: a move either banks a stone, which leads to an earlier part of the table,
    or only lowers the rank of the mover's row.
    """
    for i, one in enumerate(ones):
        for j in range(i + 1 if first == mirror else len(others)):
            table[first + i * len(others) + j] = _best_gain(table, one, others[j])
            table[mirror + j * len(ones) + i] = _best_gain(table, others[j], one)

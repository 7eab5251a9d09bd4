"""The search behind every level: alpha-beta, deepened until its plies or its nodes run out.

A value is what the side to move will still gain on the other, in `STONE`ths of a stone.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import from_dtype, int64, njit
from numpy.typing import NDArray

from bots.rows import PITS, play, stones_in_pit, stones_in_row

STONE = 16
_INFINITY = 10_000
_TEMPO = 24
_IN_OWN_ROW = 4

# The table remembers bounds under whole positions, so a collision costs time and nothing else.
_ENTRY = np.dtype(
    [
        ("mine", "i8"),
        ("theirs", "i8"),
        ("low", "i2"),
        ("high", "i2"),
        ("plies", "i2"),
        ("pit", "i2"),
    ]
)
_MAX_ENTRIES = 1 << 17
_TO_THE_END = 1000  # the plies of an entry that rests on no estimate
_NODES_LEFT, _ESTIMATES = range(2)


@dataclass(frozen=True)
class Found:
    pit: int
    value: int
    exact: bool
    nodes: int


def search(mine: int, theirs: int, bonuses: dict[int, int], plies: int, nodes: int) -> Found:
    """The pit among `bonuses` whose value plus bonus is highest; the earliest wins a tie.

    The first ply is searched whatever `nodes` says, so there is always an answer.
    """
    table = np.zeros(min(_MAX_ENTRIES, 1 << nodes.bit_length()), _ENTRY)
    nodes = max(nodes, PITS)
    counters = np.array([nodes, 0], np.int64)
    pits = list(bonuses)
    value, exact = 0, False
    for depth in range(1, plies + 1):
        counters[_ESTIMATES] = 0
        best = -_INFINITY
        for pit in tuple(pits):
            alpha = best - bonuses[pit]
            result = _move_value(mine, theirs, pit, depth, alpha, _INFINITY, table, counters)
            if counters[_NODES_LEFT] < 0:
                # The last depth's choice went first, so whatever has displaced it is better.
                return Found(pits[0], value, exact=False, nodes=nodes)
            if result > alpha:
                best, value = result + bonuses[pit], result
                pits.remove(pit)
                pits.insert(0, pit)
        if exact := not counters[_ESTIMATES]:
            break
    return Found(pits[0], value, exact, nodes - int(counters[_NODES_LEFT]))


@njit("int64(int64, int64)", cache=True)
def estimate(mine: int, theirs: int) -> int:
    """The value at the horizon: the move is worth something, and so are stones to sow."""
    return _TEMPO + _IN_OWN_ROW * (stones_in_row(mine) - stones_in_row(theirs))


@njit("int64(int64, int64, int64)", cache=True)
def _ordered_pits(mine: int, theirs: int, first: int) -> int:
    """The legal pits, a byte each and the most promising lowest, as `promise << 3 | pit`.

    The order is `first`, extra turns from the right, which keep the others intact, then by gain.
    """
    ordered = 0
    for pit in range(PITS):
        if stones_in_pit(mine, pit):
            _, _, gain, again = play(mine, theirs, pit)
            promise = 31 if pit == first else 30 if again else 1 + max(0, min(gain, 28))
            key = promise << 3 | pit
            shift = 0
            while ordered >> shift & 0xFF > key:
                shift += 8
            later = ordered >> shift << shift
            ordered += (later << 8) - later + (key << shift)
    return ordered


@njit(int64(*[int64] * 6, from_dtype(_ENTRY)[::1], int64[::1]), cache=True)
def _move_value(
    mine: int,
    theirs: int,
    pit: int,
    plies: int,
    alpha: int,
    beta: int,
    table: NDArray[Any],
    counters: NDArray[np.int64],
) -> int:
    """The value of sowing `pit`, or a bound on it outside the window.

    It means nothing once the nodes have run out. This is one function because numba cannot cache
    two that call each other.
    """
    counters[_NODES_LEFT] -= 1
    mine, theirs, gain, again = play(mine, theirs, pit)
    gain *= STONE
    if mine == 0:
        return gain
    if again:
        sign, alpha, beta = 1, alpha - gain, beta - gain
    else:
        sign, alpha, beta, mine, theirs = -1, gain - beta, gain - alpha, theirs, mine
    plies -= 1
    if plies == 0:
        counters[_ESTIMATES] += 1
        return gain + sign * estimate(mine, theirs)

    entry = table[(mine * 0x2545F4914F6CDD1D + theirs * 0x5851F42D4C957F2D) >> 46 & len(table) - 1]
    known = entry["mine"] == mine and entry["theirs"] == theirs
    if known and entry["plies"] >= plies:
        low, high = int(entry["low"]), int(entry["high"])
        if low >= beta or high <= alpha or low == high:
            counters[_ESTIMATES] += entry["plies"] != _TO_THE_END
            return gain + sign * (low if low >= beta else high)

    estimates = counters[_ESTIMATES]
    best, best_pit = -_INFINITY, 0
    ordered = _ordered_pits(mine, theirs, entry["pit"] if known else -1)
    while ordered and best < beta:
        pit, ordered = ordered & 7, ordered >> 8
        value = _move_value(mine, theirs, pit, plies, max(alpha, best), beta, table, counters)
        if counters[_NODES_LEFT] < 0:
            return 0
        if value > best:
            best, best_pit = value, pit

    entry["mine"], entry["theirs"], entry["pit"] = mine, theirs, best_pit
    entry["low"] = best if best > alpha else -_INFINITY
    entry["high"] = best if best < beta else _INFINITY
    entry["plies"] = _TO_THE_END if counters[_ESTIMATES] == estimates else plies
    return gain + sign * best

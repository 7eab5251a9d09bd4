"""Alpha-beta on bitboards. A column is seven bits from the bottom up, the last always empty."""

import random

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bots.engines import Tools, Turn
from bots.levels import level_of

COLUMNS, ROWS = 7, 6
# The discs ahead that it may look, of which one is drawn for each move. One finds only a win.
PLIES = {"easy": (1, 1, 2, 2, 2), "medium": (2, 3, 4, 4), "hard": (COLUMNS * ROWS,)}
# Nodes bound the search, never time, so a slow machine plays the same moves.
NODES = 1_000_000

_BOTTOM = sum(1 << 7 * column for column in range(COLUMNS))
_BOARD = _BOTTOM * 0b111111
_ODD_ROWS = _BOTTOM * 0b010101
_MIDDLE, _BESIDE_MIDDLE = 0b111111 << 21, 0b111111 << 14 | 0b111111 << 28
_FROM_THE_MIDDLE = (3, 2, 4, 1, 5, 0, 6)
_WIN = 1000
_TABLE_BITS = 18
_KEY, _LOW, _HIGH, _PLIES, _BEST = range(5)


def choose_move(turn: Turn, tools: Tools, rng: random.Random) -> str:
    mine = filled = 0
    for move in turn.moves:
        mine, filled = mine ^ filled, filled | _landing(filled, int(move) - 1)
    level = level_of(turn.strength)
    free = [column for column in range(COLUMNS) if _landing(filled, column)]
    if wins := [each for each in free if _landing(filled, each) & _completing(mine, filled)]:
        return str(rng.choice(wins) + 1)
    rng.shuffle(free)
    plies = rng.choice(PLIES[level])
    if level == "easy":
        # It has no plan, and at most sees that a disc lets the opponent win.
        safe = (each for each in free if not _loses_at_once(mine, filled, each))
        return str((next(safe, free[0]) if plies > 1 else free[0]) + 1)
    return str(_best_column(mine, filled, free, min(plies, 42 - len(turn.moves))) + 1)


def _loses_at_once(mine: int, filled: int, column: int) -> bool:
    after = filled | _landing(filled, column)
    return bool(_completing(mine ^ filled, after) & (after + _BOTTOM))


def _best_column(mine: int, filled: int, columns: list[int], plies: int) -> int:
    """Deepens until its plies or its nodes run out. The earliest of `columns` wins a tie."""
    table = np.zeros((1 << min(_TABLE_BITS, 3 * plies), 5), np.int64)
    nodes = np.array([NODES], np.int64)
    for depth in range(min(2, plies), plies + 1):
        best = -2 * _WIN
        for column in tuple(columns):
            after = filled | _landing(filled, column)
            value = -_value(mine ^ filled, after, depth - 1, -2 * _WIN, -best, table, nodes)
            if nodes[0] < 0:
                return columns[0]
            if value > best:
                best = value
                columns.remove(column)
                columns.insert(0, column)
        if abs(best) > _WIN // 2:
            break
    return columns[0]


@njit("int64(int64, int64)", cache=True)
def _landing(filled: int, column: int) -> int:
    """The cell that a disc would fall to, or 0 in a full column."""
    return (filled + _BOTTOM) & 0b111111 << 7 * column


@njit("int64(int64)", cache=True)
def _count(cells: int) -> int:
    count = 0
    while cells:
        cells &= cells - 1
        count += 1
    return count


@njit("int64(int64, int64)", cache=True)
def _completing(discs: int, filled: int) -> int:
    """The empty cells that would make a line of these discs."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in (6, 7, 8):
        before, after = discs << step & discs << 2 * step, discs >> step & discs >> 2 * step
        cells |= before & (discs << 3 * step | discs >> step)
        cells |= after & (discs >> 3 * step | discs << step)
    return cells & _BOARD & ~filled


@njit("int64(int64, int64, int64)", cache=True)
def _promise(discs: int, threats: int, good_rows: int) -> int:
    """As the board fills, the starter gets the odd rows' cells and the other the even rows'."""
    middle = 3 * _count(discs & _MIDDLE) + _count(discs & _BESIDE_MIDDLE)
    return middle + 4 * _count(threats) + 10 * _count(threats & good_rows)


@njit("int64(int64, int64, int64, int64, int64, int64[:, ::1], int64[::1])", cache=True)
def _value(
    mine: int,
    filled: int,
    plies: int,
    alpha: int,
    beta: int,
    table: NDArray[np.int64],
    nodes: NDArray[np.int64],
) -> int:
    """For the side to move. It means nothing once the nodes have run out."""
    nodes[0] -= 1
    theirs, playable, discs = mine ^ filled, (filled + _BOTTOM) & _BOARD, _count(filled)
    my_threats, their_threats = _completing(mine, filled), _completing(theirs, filled)
    if playable & my_threats:
        return _WIN - discs
    if not playable:
        return 0
    if plies <= 0:
        my_rows = ~_ODD_ROWS if discs % 2 else _ODD_ROWS
        return int(_promise(mine, my_threats, my_rows) - _promise(theirs, their_threats, ~my_rows))
    forced = playable & their_threats
    safe = (forced or playable) & ~(their_threats >> 1)
    if not safe or forced & forced - 1:
        return discs + 1 - _WIN

    key = mine + filled + _BOTTOM
    entry = table[key * 0x2545F4914F6CDD1D >> 40 & len(table) - 1]
    known = entry[_KEY] == key
    if known and entry[_PLIES] >= plies:
        if entry[_LOW] >= beta or entry[_LOW] == entry[_HIGH]:
            return int(entry[_LOW])
        if entry[_HIGH] <= alpha:
            return int(entry[_HIGH])

    first = entry[_BEST] if known else 3
    best, best_column = -2 * _WIN, 3
    for place in range(-1, COLUMNS):
        column = first if place < 0 else _FROM_THE_MIDDLE[place]
        cell = safe & 0b111111 << 7 * column
        if cell == 0 or (place >= 0 and column == first):
            continue
        value = -_value(theirs, filled | cell, plies - 1, -beta, -max(alpha, best), table, nodes)
        if nodes[0] < 0:
            return 0
        if value > best:
            best, best_column = value, column
        if best >= beta:
            break
    entry[_KEY], entry[_PLIES], entry[_BEST] = key, plies, best_column
    entry[_LOW] = best if best > alpha else -2 * _WIN
    entry[_HIGH] = best if best < beta else 2 * _WIN
    return best

"""The positions that lie one move before another."""

from collections.abc import Iterator
from functools import lru_cache

from games.positions import position_key, with_mover
from games.rules.mangala import MANGALA, STONES, Position

_STORE = 6
# As the mover sees it: their pits, their store, then the opponent's pits.
_LAP = 13


@lru_cache(maxsize=256)
def origin_keys(position: Position) -> frozenset[str]:
    """With any stores, and whether or not a game can reach them."""
    key, found = position_key(position), set()
    # The move either earned another turn, or passed it to the other seat.
    for after in (with_mover(position, 0), with_mover(position, 1)) if key else ():
        for pit in range(_STORE):
            for board in _unsown(after.board, pit, again=after.side == 0):
                before = Position(board, 0)
                if position_key(MANGALA.play(before, str(pit + 1)).position) == key:
                    found.add(position_key(before))
    return frozenset(found)


def _unsown(after: tuple[int, ...], pit: int, *, again: bool) -> Iterator[tuple[int, ...]]:
    """Boards from which seat 0's pit may have led there. The rules have the last word."""
    banked = after[_STORE] + after[-1]
    # The pit keeps a stone from each lap.
    for stones in range(1, min(STONES, _LAP * max(1, after[pit])) + 1):
        first = pit + 1 if stones == 1 else pit
        path = [hole % _LAP for hole in range(first, first + stones)]
        if (path[-1] == _STORE) != again:
            continue
        board = [*after[:_STORE], 0, *after[_STORE + 1 : _LAP], 0]
        for hole in path:
            board[hole] -= hole != _STORE
        if board[pit] > 0 or sum(count < 0 for count in board) > 2:
            continue
        for captured in _captures(after, path[-1], banked):
            before = [count + captured.get(hole, 0) for hole, count in enumerate(board)]
            if before[pit] == 0 and min(before) >= 0 and sum(before) + stones <= STONES:
                before[pit] = stones
                yield tuple(before)


def _captures(after: tuple[int, ...], last: int, most: int) -> list[dict[int, int]]:
    """What a sowing that ended there may have taken, by hole."""
    if last == _STORE or after[last]:
        return [{}]
    if last > _STORE:
        return [{last: stones} for stones in range(2, most + 1, 2)]
    return [] if after[12 - last] else [{last: 1, 12 - last: stones} for stones in range(1, most)]

"""Remembers recent positions, so that a move costs the same however long its game is."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from typing import Any

from games.rules.protocol import Played, Rules, Seat

KEPT = 4096
# Another process may have stored the moves in between.
LOOK_BACK = 4
# Past this, a position is one game's alone, and that game has just left it.
OPENING_PLIES = 12

_kept: OrderedDict[tuple[str, Hashable, tuple[str, ...]], Played[Any]] = OrderedDict()
_lock = threading.Lock()


def is_remembered(rules: Rules[Any], starter: Seat, moves: Sequence[str]) -> bool:
    """If so, the moves are legal."""
    return (rules.key, starter, tuple(moves)) in _kept


def played_after(
    rules: Rules[Any], starter: Seat, moves: Sequence[str], set_up: Hashable = None
) -> Played[Any]:
    """Keyed by the moves themselves, so neither a rollback nor a restore can make it wrong.

    They must be legal. It runs on the database's thread, where other games' moves wait for it.
    `set_up` is the first position, if that is not the usual one.
    """
    path, start = tuple(moves), set_up or starter
    for known in range(len(path), max(0, len(path) - LOOK_BACK), -1):
        if played := _kept.get((rules.key, start, path[:known])):
            break
    else:
        known, played = 0, Played(set_up or rules.start(starter), ())
    if known < len(path):
        played = rules.play(rules.fast_forward(played.position, path[known:-1]), path[-1])
        with _lock:
            _kept[rules.key, start, path] = played
            if known > OPENING_PLIES:
                _kept.pop((rules.key, start, path[:known]), None)
            if len(_kept) > KEPT:
                _kept.popitem(last=False)
    return played

"""A frame is a position and what led to it, as a board without rules of its own needs them."""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.pacing import let_others_run
from games.rules.protocol import Json, Played, Rules, Seat

# A frame of chess takes half a millisecond, and a game may have 2,000. The long ones are kept.
LONG_PLIES = 100
KEPT = 16


@dataclass(frozen=True, eq=False)
class _Reel:
    start: tuple[str, Hashable]
    moves: list[str]
    frames: list[Json]
    position: Any


_reels: list[_Reel] = []
_lock = threading.Lock()


def frame_of(rules: Rules[Any], played: Played[Any]) -> Json:
    effects = [effect.view() for effect in played.effects]
    return {"position": rules.view(played.position), "effects": effects}


def frames_of(
    rules: Rules[Any], starter: Seat, moves: Sequence[str], set_up: Hashable = None
) -> list[Json]:
    """The start, or the position `set_up`, and what each move made of it."""
    start, path = (rules.key, set_up or starter), list(moves)
    opening = Played(set_up or rules.start(starter), ())
    blank = _Reel(start, [], [frame_of(rules, opening)], opening.position)
    if len(path) < LONG_PLIES:
        return _wound_on(rules, blank, path).frames
    # One at a time, so that a class that opens one link has its frames made once.
    with _lock:
        begun = [
            each for each in _reels if (each.start, each.moves) == (start, path[: len(each.moves)])
        ]
        reel = max(begun, key=lambda each: len(each.moves), default=blank)
        others = [each for each in _reels if each is not reel]
        _reels[:] = [*others, _wound_on(rules, reel, path)][-KEPT:]
        return list(_reels[-1].frames)


def _wound_on(rules: Rules[Any], reel: _Reel, moves: list[str]) -> _Reel:
    frames, position = list(reel.frames), reel.position
    for move in moves[len(reel.moves) :]:
        played = rules.play(position, move)
        position = played.position
        frames.append(frame_of(rules, played))
        let_others_run()
    return _Reel(reel.start, moves, frames, position)

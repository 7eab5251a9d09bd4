from typing import Any

from games.rules import RULES
from games.rules.frames import frames_of
from games.rules.mangala import Position


def replay_of(record: dict[str, Any]) -> dict[str, Any]:
    """The context that draws a game's board, from what a report keeps as its evidence."""
    starter, board = record["starter"], record.get("set_up")
    set_up = Position(tuple(board), starter) if board else None
    frames = frames_of(RULES[record["rules"]], starter, record["moves"], set_up)
    return {"replay": {**record, "frames": frames}}

from typing import Any

from games.rules import RULES
from games.rules.frames import frames_of


def replay_of(record: dict[str, Any]) -> dict[str, Any]:
    """The context that draws a game's board, from what a report keeps as its evidence."""
    frames = frames_of(RULES[record["rules"]], record["starter"], record["moves"])
    return {"replay": {**record, "frames": frames}}

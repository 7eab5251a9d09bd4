"""A Mangala position as text: the board's 14 numbers, then `s` or `n` for the side to move.

The start is 4-4-4-4-4-4-0-4-4-4-4-4-4-0-s. The twin is static/js/mangala/position_text.js.
"""

import re
from typing import Literal

from games.rules.mangala import STONES, Position, empty_row

_FORM = re.compile(r"(?:[0-9]{1,2}-){14}[sn]")


class BadPositionError(ValueError):
    def __init__(self, fault: Literal["form", "stones", "empty_row"]) -> None:
        super().__init__(fault)
        self.fault = fault


def write_position(position: Position) -> str:
    if position.side is None:
        raise ValueError("the game is over")
    return "-".join([*map(str, position.board), "sn"[position.side]])


def read_position(text: str) -> Position:
    """Only one that can be played on: 48 stones, and some in each row."""
    if not _FORM.fullmatch(text):
        raise BadPositionError("form")
    board = [int(stones) for stones in text.split("-")[:-1]]
    if sum(board) != STONES:
        raise BadPositionError("stones")
    if empty_row(board) is not None:
        raise BadPositionError("empty_row")
    return Position(tuple(board), 0 if text[-1] == "s" else 1)

"""A position and the moves from it, as addresses and forms spell them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from games.rules.mangala import MANGALA, Position
from games.rules.position_text import BadPositionError, read_position, write_position
from games.rules.protocol import IllegalMoveError
from live.refusals import Refusal, RefusedError

LONGEST_LINE = 400
# Together, with their commas. static/js/analysis/lines.js keeps to both limits.
LONGEST_VARIATIONS = 2000
_FAULTS = {
    "form": Refusal.BAD_POSITION,
    "stones": Refusal.WRONG_STONES,
    "empty_row": Refusal.EMPTY_ROW,
}


def position_from(text: str) -> Position:
    try:
        return read_position(text)
    except BadPositionError as error:
        raise RefusedError(_FAULTS[error.fault]) from None


@dataclass(frozen=True)
class Line:
    moves: str
    # The first position, and the one after each move.
    path: tuple[Position, ...]
    # Other moves from the same first position.
    variations: tuple[str, ...] = ()

    @classmethod
    def of(cls, start: Position, moves: str) -> Self:
        if len(moves) > LONGEST_LINE:
            raise RefusedError(Refusal.BAD_LINE)
        path = [start]
        try:
            for move in moves:
                path.append(MANGALA.play(path[-1], move).position)
        except IllegalMoveError:
            raise RefusedError(Refusal.BAD_LINE) from None
        return cls(moves, tuple(path))

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        text, others = fields.get("position"), fields.get("variations", "")
        start = position_from(text) if text else MANGALA.start(0)
        if len(others) > LONGEST_VARIATIONS:
            raise RefusedError(Refusal.BAD_LINE)
        variations = tuple(cls.of(start, moves).moves for moves in others.split(",") if moves)
        return replace(cls.of(start, fields.get("moves", "")), variations=variations)

    @property
    def start(self) -> Position:
        return self.path[0]

    @property
    def query(self) -> str:
        usual = self.start == MANGALA.start(0)
        position = "" if usual else write_position(self.start)
        return query_of(position, self.moves, ",".join(self.variations))


def query_of(position: str, moves: str, variations: str) -> str:
    fields = {"position": position, "moves": moves, "variations": variations}
    return urlencode({name: value for name, value in fields.items() if value}, safe=",")

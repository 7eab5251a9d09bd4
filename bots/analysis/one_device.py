"""What a kept game has besides its moves, if two people played it on one device."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from bots.analysis.lines import Line
from games.clock import TIME_CONTROLS
from games.models import Game
from games.rules.mangala import MANGALA
from games.rules.protocol import SEATS, Json, Seat
from games.titles import clock_label
from live.refusals import Refusal, RefusedError
from players.typed_names import tidy

FORMAT = 1
LONGEST_NAME = 24
_WINNERS: dict[str, Seat | None] = {"": None} | {str(seat): seat for seat in SEATS}


@dataclass(frozen=True)
class PlayedOnOneDevice:
    names: tuple[str, ...]
    ending: str
    winner: Seat | None
    # A key of `TIME_CONTROLS`, or empty.
    clock: str
    took_back: bool
    # Copies of what the rules say about the moves, so that a list replays no game.
    board: tuple[int, ...]

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any], line: Line) -> Self:
        """The browser's word is taken for a resignation or a flag, since nothing is at stake."""
        typed = [fields.get(f"name{seat}", "") for seat in SEATS]
        if any(
            len(name) > 4 * LONGEST_NAME or not 0 < len(tidy(name)) <= LONGEST_NAME
            for name in typed
        ):
            raise RefusedError(Refusal.BAD_PLAYERS_NAME)
        ending, winner, clock = (fields.get(name, "") for name in ("ending", "winner", "clock"))
        if winner not in _WINNERS or clock not in ("", *TIME_CONTROLS):
            raise RefusedError(Refusal.BAD_CHOICE)
        if not line.moves or (ending, _WINNERS[winner]) not in _possible_ends(line, bool(clock)):
            raise RefusedError(Refusal.NOT_FINISHED)
        names, took_back = tuple(map(tidy, typed)), fields.get("took_back") == "true"
        return cls(names, ending, _WINNERS[winner], clock, took_back, line.path[-1].board)

    @classmethod
    def from_stored(cls, stored: Json) -> Self:
        return cls(**{name: value for name, value in stored.items() if name != "format"})

    def stored(self) -> Json:
        return {"format": FORMAT} | asdict(self)

    @property
    def title(self) -> str:
        return " – ".join(self.names)

    @property
    def winners_name(self) -> str | None:
        return None if self.winner is None else self.names[self.winner]

    @property
    def stores(self) -> str:
        return f"{self.board[6]}–{self.board[13]}"

    @property
    def ending_label(self) -> str:
        return str(Game.Ending(self.ending).label)

    @property
    def clock_label(self) -> str:
        return clock_label(TIME_CONTROLS.get(self.clock))

    @property
    def small_board(self) -> str:
        """As `games.state.small_board`, for static/js/boards/small.js."""
        position = {"board": self.board, "side": None}
        return json.dumps({"rules": MANGALA.key, "position": position, "starter": 0, "seat": 0})


def _possible_ends(line: Line, clocked: bool) -> list[tuple[str, Seat | None]]:
    if outcome := MANGALA.outcome(line.path[-1]):
        return [(Game.Ending.PLAYED_OUT, outcome.winner)]
    lost_by = [Game.Ending.RESIGNED, *([Game.Ending.ON_TIME] if clocked else [])]
    return [(Game.Ending.DRAW_AGREED, None), *((how, seat) for how in lost_by for seat in SEATS)]

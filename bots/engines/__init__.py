"""An engine for each game, behind one interface. Only a process that thinks imports them."""

import random
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Protocol, cast

from bots.solver.storage import TableFile
from games.rules import RULES
from games.rules.mangala import Position
from games.rules.protocol import Seat
from games.rules.replays import played_after

_MODULES = {
    "mangala.1": "mangala",
    "ttt.1": "tic_tac_toe",
    "four_in_a_row.1": "four_in_a_row",
    "chess.1": "uci",
}


class EngineError(Exception):
    """It has no move now. Asking again may bring one."""


@dataclass(frozen=True)
class Turn:
    """A game that is not over, and the strength of the bot that is to move in it."""

    rules_key: str
    starter: Seat
    moves: tuple[str, ...]
    strength: int
    set_up: Position | None = None

    @property
    def position(self) -> Any:
        return played_after(RULES[self.rules_key], self.starter, self.moves, self.set_up).position


@dataclass(frozen=True)
class Tools:
    """What the host's machine has for the engines."""

    table: TableFile
    chess_engine: str | None


class Engine(Protocol):
    def choose_move(self, turn: Turn, tools: Tools, rng: random.Random) -> str: ...


def engine_for(rules_key: str) -> Engine:
    return cast(Engine, import_module(f"{__name__}.{_MODULES[rules_key]}"))

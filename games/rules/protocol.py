"""What the site needs to know about a game, whichever game it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, Literal, Protocol, TypeVar

Seat = Literal[0, 1]
SEATS: tuple[Seat, Seat] = (0, 1)
Json = dict[str, Any]

P = TypeVar("P")


def other(seat: Seat) -> Seat:
    return 1 if seat == 0 else 0


class IllegalMoveError(ValueError):
    pass


class Effect(Protocol):
    """One thing that a move did. Animation and commentary read these, never two boards."""

    def view(self) -> Json: ...


@dataclass(frozen=True)
class Played(Generic[P]):
    position: P
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Outcome:
    winner: Seat | None
    reason: str = ""
    """A code, for a game that can be played out in more than one way."""


@dataclass(frozen=True)
class Scoresheet:
    """What a written record of a game holds."""

    names: tuple[str, str]
    starter: Seat
    moves: Sequence[str]
    outcome: Outcome | None
    address: str
    day: date
    clock_s: tuple[int, int] | None
    """The initial time and the increment."""
    per_move: bool = False


class Notation(Protocol):
    """A file format that other programs read a game from."""

    name: str
    content_type: str

    def write(self, sheet: Scoresheet) -> str: ...


class Rules(Protocol[P]):
    """Pure functions over immutable positions. A move is a short string."""

    @property
    def key(self) -> str:
        """Stored with each game. Rules that would replay old moves differently need a new key."""

    @property
    def challenger_starts(self) -> bool:
        """Otherwise the first move of a challenge is drawn by lot."""

    @property
    def notation(self) -> Notation | None: ...

    def start(self, starter: Seat) -> P: ...

    def turn(self, position: P) -> Seat | None:
        """Whose move it is, or None when the game is over."""

    def legal_moves(self, position: P) -> Sequence[str]: ...

    def play(self, position: P, move: str) -> Played[P]:
        """Raises IllegalMoveError for anything outside `legal_moves`."""

    def fast_forward(self, position: P, moves: Sequence[str]) -> P:
        """The position after moves that are known to be legal, by the quickest way."""

    def outcome(self, position: P) -> Outcome | None: ...

    def claim(self, position: P) -> str | None:
        """The reason for which either player may now claim a draw, if there is one."""

    def time_out(self, position: P, seat: Seat) -> Outcome:
        """What it means that this seat's time has run out."""

    def score(self, position: P) -> tuple[int, int] | None:
        """Points by seat, for a game that counts any."""

    def view(self, position: P) -> Json: ...


class PlainRules:
    """The answers of a game that has no claims and no notation, and is simply lost on time."""

    notation: Notation | None = None

    def fast_forward(self: Rules[P], position: P, moves: Sequence[str]) -> P:
        return replay(self, position, moves).position

    def claim(self, position: object) -> str | None:
        return None

    def time_out(self, position: object, seat: Seat) -> Outcome:
        return Outcome(other(seat))


def replay(rules: Rules[P], position: P, moves: Sequence[str]) -> Played[P]:
    """The position after `moves`, with the effects of the last one."""
    played = Played(position, ())
    for move in moves:
        played = rules.play(played.position, move)
    return played

"""What the site needs to know about a game, whichever game it is."""

from collections.abc import Sequence
from dataclasses import dataclass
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


class Rules(Protocol[P]):
    """Pure functions over immutable positions. A move is a short string."""

    @property
    def key(self) -> str:
        """Stored with each game. Rules that would replay old moves differently need a new key."""

    def start(self, starter: Seat) -> P: ...

    def turn(self, position: P) -> Seat | None:
        """Whose move it is, or None when the game is over."""

    def legal_moves(self, position: P) -> Sequence[str]: ...

    def play(self, position: P, move: str) -> Played[P]:
        """Raises IllegalMoveError for anything outside `legal_moves`."""

    def outcome(self, position: P) -> Outcome | None: ...

    def score(self, position: P) -> tuple[int, int] | None:
        """Points by seat, for a game that counts any."""

    def view(self, position: P) -> Json: ...


def replay(rules: Rules[P], position: P, moves: Sequence[str]) -> Played[P]:
    """The position after `moves`, with the effects of the last one."""
    played = Played(position, ())
    for move in moves:
        played = rules.play(played.position, move)
    return played

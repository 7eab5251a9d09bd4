"""The rules of Mangala.

A board has 14 holes in sowing order: 0-5 are seat 0's pits and 6 its store, 7-12 are seat 1's
pits and 13 its store. A move is a pit, "1" to "6", counted from the mover's left.
"""

from dataclasses import dataclass
from typing import Literal

from games.rules.protocol import (
    SEATS,
    Effect,
    IllegalMoveError,
    Json,
    Outcome,
    PlainRules,
    Played,
    Seat,
    other,
)

HOLES = 14
STONES = 48
ROWS = (range(0, 6), range(7, 13))
STORES = (6, 13)
START = (4, 4, 4, 4, 4, 4, 0) * 2
MOVES = ("1", "2", "3", "4", "5", "6")


@dataclass(frozen=True)
class Position:
    board: tuple[int, ...]
    side: Seat | None


@dataclass(frozen=True)
class Sown:
    seat: Seat
    source: int
    holes: tuple[int, ...]

    def view(self) -> Json:
        return {"type": "sown", "seat": self.seat, "source": self.source, "holes": [*self.holes]}


@dataclass(frozen=True)
class Taken:
    """Whole pits moved to a seat's store: by one of the two captures, or the final sweep."""

    type: Literal["even_capture", "empty_capture", "swept"]
    seat: Seat
    holes: tuple[int, ...]
    stones: int

    def view(self) -> Json:
        return {"type": self.type, "seat": self.seat, "holes": [*self.holes], "stones": self.stones}


@dataclass(frozen=True)
class ExtraTurn:
    seat: Seat

    def view(self) -> Json:
        return {"type": "extra_turn", "seat": self.seat}


class Mangala(PlainRules):
    key = "mangala.1"
    challenger_starts = False

    def start(self, starter: Seat) -> Position:
        return Position(START, starter)

    def turn(self, position: Position) -> Seat | None:
        return position.side

    def legal_moves(self, position: Position) -> list[str]:
        if position.side is None:
            return []
        row = ROWS[position.side]
        return [move for move, hole in zip(MOVES, row, strict=True) if position.board[hole]]

    def play(self, position: Position, move: str) -> Played[Position]:
        seat = position.side
        if seat is None:
            raise IllegalMoveError("the game is over")
        if move not in MOVES:
            raise IllegalMoveError("a move is a pit from 1 to 6")
        source = ROWS[seat][MOVES.index(move)]
        if not position.board[source]:
            raise IllegalMoveError(f"pit {move} is empty")

        board = list(position.board)
        sown = _sow(board, seat, source)
        last = sown.holes[-1]
        effects: list[Effect] = [sown]
        if capture := _capture(board, seat, last):
            effects.append(capture)

        following: Seat | None = other(seat)
        if (emptied := empty_row(board)) is not None:
            following = None
            if rest := tuple(hole for hole in ROWS[other(emptied)] if board[hole]):
                effects.append(Taken("swept", emptied, rest, _bank(board, emptied, rest)))
        elif last == STORES[seat]:
            following = seat
            effects.append(ExtraTurn(seat))
        return Played(Position(tuple(board), following), tuple(effects))

    def outcome(self, position: Position) -> Outcome | None:
        if position.side is not None:
            return None
        south, north = self.score(position)
        return Outcome(None if south == north else 0 if south > north else 1)

    def score(self, position: Position) -> tuple[int, int]:
        return position.board[STORES[0]], position.board[STORES[1]]

    def view(self, position: Position) -> Json:
        return {"board": list(position.board)}


MANGALA = Mangala()


def empty_row(board: list[int]) -> Seat | None:
    for seat in SEATS:
        if not any(board[ROWS[seat].start : ROWS[seat].stop]):
            return seat
    return None


def _sow(board: list[int], seat: Seat, source: int) -> Sown:
    stones, board[source] = board[source], 0
    skipped = STORES[other(seat)]
    # The first stone goes back into its pit, unless it is the only one.
    hole = source + 1 if stones == 1 else source
    holes: list[int] = []
    while len(holes) < stones:
        if hole != skipped:
            board[hole] += 1
            holes.append(hole)
        hole = (hole + 1) % HOLES
    return Sown(seat, source, tuple(holes))


def _capture(board: list[int], seat: Seat, last: int) -> Taken | None:
    if last in ROWS[other(seat)] and board[last] % 2 == 0:
        return Taken("even_capture", seat, (last,), _bank(board, seat, (last,)))
    facing = 12 - last
    if last in ROWS[seat] and board[last] == 1 and board[facing]:
        return Taken("empty_capture", seat, (last, facing), _bank(board, seat, (last, facing)))
    return None


def _bank(board: list[int], seat: Seat, holes: tuple[int, ...]) -> int:
    stones = sum(board[hole] for hole in holes)
    for hole in holes:
        board[hole] = 0
    board[STORES[seat]] += stones
    return stones

"""Tic-Tac-Toe and Four in a Row: games of making a line on a grid.

Cells count from 0, row by row from the top left. The starter's marks are X and the other's O.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.rules.protocol import IllegalMoveError, Json, Outcome, PlainRules, Played, Seat, other

EMPTY = "_"
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Position:
    board: str
    starter: Seat
    side: Seat | None
    line: tuple[int, ...] = ()
    """The cells of every line that the winning move made."""


@dataclass(frozen=True)
class Placed:
    seat: Seat
    cell: int

    def view(self) -> Json:
        return {"type": "placed", "seat": self.seat, "cell": self.cell}


class LineGame(PlainRules):
    key: str
    columns: int
    rows: int
    length: int
    challenger_starts = True

    def cells_by_move(self, board: str) -> dict[str, int]:
        """Where each legal move would put its mark."""
        raise NotImplementedError

    def start(self, starter: Seat) -> Position:
        return Position(EMPTY * self.columns * self.rows, starter, starter)

    def turn(self, position: Position) -> Seat | None:
        return position.side

    def legal_moves(self, position: Position) -> list[str]:
        return [] if position.side is None else list(self.cells_by_move(position.board))

    def play(self, position: Position, move: str) -> Played[Position]:
        seat, cell = position.side, self.cells_by_move(position.board).get(move)
        if seat is None:
            raise IllegalMoveError("the game is over")
        if cell is None:
            raise IllegalMoveError("that is not a free place")
        mark = "X" if seat == position.starter else "O"
        board = position.board[:cell] + mark + position.board[cell + 1 :]
        line = self._lines_through(board, cell)
        side = None if line or EMPTY not in board else other(seat)
        return Played(Position(board, position.starter, side, line), (Placed(seat, cell),))

    def outcome(self, position: Position) -> Outcome | None:
        if position.line:
            first_won = position.board[position.line[0]] == "X"
            return Outcome(position.starter if first_won else other(position.starter), "line")
        return Outcome(None, "full_board") if position.side is None else None

    def score(self, position: Position) -> None:
        return None

    def view(self, position: Position) -> Json:
        return {"board": position.board, "side": position.side, "line": [*position.line]}

    def _lines_through(self, board: str, cell: int) -> tuple[int, ...]:
        found: set[int] = set()
        for down, across in _DIRECTIONS:
            run = {*self._run(board, cell, down, across), *self._run(board, cell, -down, -across)}
            if len(run) >= self.length:
                found |= run
        return tuple(sorted(found))

    def _run(self, board: str, cell: int, down: int, across: int) -> Iterator[int]:
        row, column = divmod(cell, self.columns)
        while 0 <= row < self.rows and 0 <= column < self.columns:
            if board[row * self.columns + column] != board[cell]:
                return
            yield row * self.columns + column
            row, column = row + down, column + across


class TicTacToe(LineGame):
    """A move is a cell, "1" to "9"."""

    key = "ttt.1"
    columns = rows = length = 3

    def cells_by_move(self, board: str) -> dict[str, int]:
        return {str(cell + 1): cell for cell, mark in enumerate(board) if mark == EMPTY}


class FourInARow(LineGame):
    """A move is a column, "1" to "7"."""

    key = "four_in_a_row.1"
    columns, rows, length = 7, 6, 4

    def cells_by_move(self, board: str) -> dict[str, int]:
        free = (board[column :: self.columns].count(EMPTY) for column in range(self.columns))
        return {
            str(column + 1): (count - 1) * self.columns + column
            for column, count in enumerate(free)
            if count
        }


TIC_TAC_TOE = TicTacToe()
FOUR_IN_A_ROW = FourInARow()

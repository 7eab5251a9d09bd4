"""A board for each game. Boards know nothing of sockets, and have no rules of their own."""

from terminal.boards.board import Board
from terminal.boards.chess import ChessBoard
from terminal.boards.lines import FourInARowBoard, TicTacToeBoard
from terminal.boards.mangala import MangalaBoard

BOARDS: dict[str, type[Board]] = {
    "mangala.1": MangalaBoard,
    "ttt.1": TicTacToeBoard,
    "four_in_a_row.1": FourInARowBoard,
    "chess.1": ChessBoard,
}

"""A Mangala position, whichever seat has the move in it."""

from games.rules.mangala import HOLES, ROWS, Position
from games.rules.protocol import Seat, other


def with_mover(position: Position, seat: Seat) -> Position:
    """The board is turned round if the other seat is to move."""
    if position.side == seat:
        return position
    return Position(position.board[HOLES // 2 :] + position.board[: HOLES // 2], seat)


def position_key(position: Position) -> str:
    """The mover's row, then the other. Neither the stores nor the seats change the best move.

    Games store it, so it is spelt this way for good. It is empty once the game is over.
    """
    if position.side is None:
        return ""
    holes = (*ROWS[position.side], *ROWS[other(position.side)])
    return bytes(position.board[hole] for hole in holes).hex()

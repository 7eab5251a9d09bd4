"""The rules of chess. The starter is White, and a move is lowercase UCI: e2e4, e7e8n, e1g1."""

from dataclasses import dataclass

import chess

from games.rules.chess.pgn import Pgn
from games.rules.protocol import IllegalMoveError, Json, Outcome, Played, Seat, other

# Repetition and the fifty-move rule end a game only when claimed, so something else must bound it.
LONGEST_PLIES = 2000


@dataclass(frozen=True)
class Position:
    fen: str
    white: Seat
    seen: tuple[str, ...]
    """Every position since the last capture or pawn move, this one last."""
    outcome: Outcome | None = None
    seen_from_double_step: bool = False
    """Whether the first of `seen` came from a pawn's double step."""


@dataclass(frozen=True)
class Moved:
    seat: Seat
    piece: str
    source: str
    target: str
    san: str
    captured: str | None
    promoted: str | None
    rook: tuple[str, str] | None
    """Where the rook went from and to, when castling."""

    def view(self) -> Json:
        return {"type": "moved", **vars(self), "rook": self.rook and [*self.rook]}


class Chess:
    key = "chess.1"
    challenger_starts = False
    notation = Pgn()

    def start(self, starter: Seat) -> Position:
        return position_of(chess.STARTING_FEN, starter)

    def turn(self, position: Position) -> Seat | None:
        if position.outcome:
            return None
        return position.white if " w " in position.fen else other(position.white)

    def legal_moves(self, position: Position) -> list[str]:
        if position.outcome:
            return []
        return [move.uci() for move in chess.Board(position.fen).legal_moves]

    def play(self, position: Position, move: str) -> Played[Position]:
        seat, board = self.turn(position), chess.Board(position.fen)
        if seat is None:
            raise IllegalMoveError("the game is over")
        # Not parsed: python-chess takes "0000" as a pass, and castling in two spellings.
        found = next((legal for legal in board.legal_moves if legal.uci() == move), None)
        if found is None:
            raise IllegalMoveError("that is not a legal move")
        moved = _describe(board, found, seat)
        board.push(found)
        seen = (*position.seen, board.epd()) if board.halfmove_clock else (board.epd(),)
        stepped = position.seen_from_double_step if seen[1:] else board.ep_square is not None
        after = Position(board.fen(), position.white, seen, _outcome(board, seat), stepped)
        return Played(after, (moved,))

    def outcome(self, position: Position) -> Outcome | None:
        return position.outcome

    def claim(self, position: Position) -> str | None:
        if position.outcome:
            return None
        if chess.Board(position.fen).halfmove_clock >= 100:
            return "fifty_moves"
        return "repetition" if self.repeatable(position).count(position.seen[-1]) >= 3 else None

    def repeatable(self, position: Position) -> tuple[str, ...]:
        return position.seen

    def time_out(self, position: Position, seat: Seat) -> Outcome:
        opponents = chess.Board(position.fen).occupied_co[seat != position.white]
        return Outcome(None, "bare_king") if opponents.bit_count() == 1 else Outcome(other(seat))

    def score(self, position: Position) -> None:
        return None

    def view(self, position: Position) -> Json:
        board = chess.Board(position.fen)
        unsafe = (move for move in board.pseudo_legal_moves if board.is_into_check(move))
        return {
            # From a8 to h1, rank by rank.
            "board": "".join(str(board).split()).replace(".", "_"),
            "side": self.turn(position),
            "fen": position.fen,
            "check": board.is_check(),
            # So that a board without rules can say why it refuses these.
            "unsafe": [move.uci() for move in unsafe],
        }


CHESS = Chess()


def position_of(fen: str, white: Seat) -> Position:
    return Position(fen, white, (chess.Board(fen).epd(),))


def _describe(board: chess.Board, move: chess.Move, seat: Seat) -> Moved:
    source, target = chess.square_name(move.from_square), chess.square_name(move.to_square)
    rook = None
    if board.is_castling(move):
        start, end = "hf" if board.is_kingside_castling(move) else "ad"
        rook = (start + source[1], end + source[1])
    captured = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    piece = _letter(board.piece_type_at(move.from_square))
    assert piece is not None
    san = board.san(move)
    return Moved(seat, piece, source, target, san, _letter(captured), _letter(move.promotion), rook)


def _letter(kind: chess.PieceType | None) -> str | None:
    return chess.piece_symbol(kind) if kind else None


def _outcome(board: chess.Board, mover: Seat) -> Outcome | None:
    if not any(board.legal_moves):
        return Outcome(mover, "checkmate") if board.is_check() else Outcome(None, "stalemate")
    if _is_dead(board):
        return Outcome(None, "insufficient_material")
    return Outcome(None, "move_limit") if board.ply() >= LONGEST_PLIES else None


def _is_dead(board: chess.Board) -> bool:
    """Narrower than python-chess's test, since LRGP clients must reach the same verdict."""
    pieces = board.occupied & ~board.kings
    one_each = all((pieces & side).bit_count() <= 1 for side in board.occupied_co)
    return one_each and board.is_insufficient_material()

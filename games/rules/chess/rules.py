"""The rules of chess. The starter is White, and a move is lowercase UCI: e2e4, e7e8n, e1g1."""

import re
from collections.abc import Hashable, Sequence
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
    seen: tuple[Hashable, ...]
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
        return Played(_after(position, board, [found]), (moved,))

    def fast_forward(self, position: Position, moves: Sequence[str]) -> Position:
        if not moves:
            return position
        return _after(position, chess.Board(position.fen), [*map(chess.Move.from_uci, moves)])

    def outcome(self, position: Position) -> Outcome | None:
        return position.outcome

    def claim(self, position: Position) -> str | None:
        if position.outcome:
            return None
        if chess.Board(position.fen).halfmove_clock >= 100:
            return "fifty_moves"
        return "repetition" if self.repeatable(position).count(position.seen[-1]) >= 3 else None

    def repeatable(self, position: Position) -> tuple[Hashable, ...]:
        return position.seen

    def time_out(self, position: Position, seat: Seat) -> Outcome:
        board, opponent = chess.Board(position.fen), seat != position.white
        if not board.has_insufficient_material(opponent):
            return Outcome(other(seat))
        bare = board.occupied_co[opponent].bit_count() == 1
        return Outcome(None, "bare_king" if bare else "cannot_mate")

    def score(self, position: Position) -> None:
        return None

    def view(self, position: Position) -> Json:
        board = chess.Board(position.fen)
        legal, ranks = set(board.legal_moves), position.fen.split()[0].replace("/", "")
        unsafe = (move for move in board.pseudo_legal_moves if move not in legal)
        return {
            # From a8 to h1, rank by rank.
            "board": re.sub(r"\d", lambda empty: "_" * int(empty[0]), ranks),
            "side": self.turn(position),
            "fen": position.fen,
            "check": board.is_check(),
            # So that a board without rules can say why it refuses these.
            "unsafe": [move.uci() for move in unsafe],
        }


CHESS = Chess()


def position_of(fen: str, white: Seat) -> Position:
    return Position(fen, white, (_identity(chess.Board(fen)),))


def _after(position: Position, board: chess.Board, moves: list[chess.Move]) -> Position:
    """`board` stands at `position`, and the moves are legal."""
    seen, stepped = list(position.seen), position.seen_from_double_step
    for move in moves:
        board.push(move)
        if not board.halfmove_clock:
            seen, stepped = [], board.ep_square is not None
        seen.append(_identity(board))
    mover = other(position.white) if board.turn == chess.WHITE else position.white
    return Position(board.fen(), position.white, tuple(seen), _outcome(board, mover), stepped)


def _identity(board: chess.Board) -> Hashable:
    """What repeats, as in an EPD, which takes longer to write than a move does to play."""
    pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    passant = board.ep_square if board.has_legal_en_passant() else None
    white = board.occupied_co[chess.WHITE]
    return (*pieces, white, board.turn, board.clean_castling_rights(), passant)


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

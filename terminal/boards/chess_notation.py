"""Chess moves as people write them. It reads what `static/js/chess/typed.js` does."""

import re
import unicodedata
from collections.abc import Iterator

import chess

from terminal.boards.board import NotAllowedError
from terminal.language import gettext as _
from terminal.wire import Message

_MOVE = re.compile("([a-h])?([1-8])?([a-h][1-8])([qrbn])?")
_DECORATION = re.compile(r"^\d+\s*\.+|e\.?p\.?(?=\W*$)|[\sx×:=/()+#!?]", re.IGNORECASE)

# A piece's letter, or "." for any, and a pattern for the move in UCI.
_Reading = tuple[str, str]


def read_move(text: str, position: Message, legal: list[str]) -> str:
    """By its squares or in standard notation. A promotion may still lack its letter."""
    plain = unicodedata.normalize("NFKC", text)
    plain = "".join(each for each in plain if unicodedata.category(each) not in ("Pd", "Cf"))
    readings = _readings_of(_DECORATION.sub("", plain.strip()))
    if not readings:
        raise NotAllowedError(_("That isn't a move. Type one such as e2e4, e7e8n or Nf3."))
    board = chess.Board(position["fen"])
    for reading in readings:
        found = list(_fitting(reading, legal, board))
        if len({move[:4] for move in found}) > 1:
            raise NotAllowedError(_("More than one piece can go there. Type both squares."))
        if found:
            return found[0][:4] if found[1:] else found[0]
    if any(any(_fitting(reading, position["unsafe"], board)) for reading in readings):
        raise NotAllowedError(unsafe_text(position))
    raise NotAllowedError(_("That move isn't allowed."))


def unsafe_text(position: Message) -> str:
    if position["check"]:
        return _("Your king would still be in check.")
    return _("That would put your king in check.")


def _fitting(reading: _Reading, moves: list[str], board: chess.Board) -> Iterator[str]:
    kind, pattern = reading
    for move in moves:
        piece = str(board.piece_at(chess.parse_square(move[:2]))).lower()
        if kind in (".", piece) and re.match(pattern, move):
            yield move


def _readings_of(bare: str) -> list[_Reading]:
    """The likelier comes first: "bc4" may be a pawn's capture or a bishop's move."""
    text = bare.lower()
    if re.fullmatch("[o0]{2,3}", text):
        return [("k", "e.g" if len(text) == 2 else "e.c")]
    unlettered = _reading("", text)
    lettered = _reading(text[0], text[1:]) if text.startswith(tuple("kqrbnp")) else []
    # "B2b4" may have been typed with Caps Lock on, but "Bxc4" never means the pawn.
    if bare.startswith("B") and not re.match("b[1-8][a-h]", text):
        return lettered or unlettered
    return unlettered + lettered


def _reading(kind: str, rest: str) -> list[_Reading]:
    if not (found := _MOVE.fullmatch(rest)):
        return []
    file, rank, target, promoted = found.groups("")
    # Both squares name any piece; without a letter, anything less is a pawn's move.
    kind = kind or ("." if file and rank else "p")
    file = file or (target[0] if kind == "p" else ".")
    return [(kind, f"{file}{rank or '.'}{target}{promoted}")]


class Scoresheet:
    """A game in standard notation. Each move is worked out once."""

    def __init__(self) -> None:
        self._board = chess.Board()
        self._moves: list[str] = []
        self._names: list[str] = []

    def names_of(self, moves: list[str]) -> list[str]:
        while self._moves != moves[: len(self._moves)]:  # as after a restored backup
            self._board.pop()
            del self._moves[-1], self._names[-1]
        for move in moves[len(self._moves) :]:
            self._names.append(self._board.san_and_push(self._board.parse_uci(move)))
            self._moves.append(move)
        return self._names

"""The chess board. Black sees it turned round."""

from rich.style import Style

from terminal import palette
from terminal.boards.board import Board, NotAllowedError
from terminal.boards.canvas import Canvas
from terminal.boards.chess_notation import Scoresheet, read_move, unsafe_text
from terminal.game import Game
from terminal.language import gettext as _

# In the order of a position's `board`.
SQUARES = [file + rank for rank in "87654321" for file in "abcdefgh"]
# These are drawn for dark ink on light ground. Without colour the ground is unknown, so letters
# stand in: capitals for White.
_FIGURES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))


def piece_name(letter: str) -> str:
    names = {
        "p": _("pawn"),
        "n": _("knight"),
        "b": _("bishop"),
        "r": _("rook"),
        "q": _("queen"),
        "k": _("king"),
    }
    return names[letter.lower()]


class ChessBoard(Board):
    """A move that it returns may be a promotion that still lacks its letter."""

    columns = rows = 8
    sizes = ((3, 1), (5, 2))

    def __init__(self, game: Game, *, colour: bool) -> None:
        super().__init__(game, colour=colour)
        self.held: str | None = None
        self._scoresheet = Scoresheet()
        self._point_at_e_pawn()

    def update(self, game: Game) -> None:
        before, was_white = self.game, self._white
        super().update(game)
        if (game.ply, game.active) != (before.ply, before.active):
            self.held = None
        if self._white != was_white:  # colours are drawn when a challenge is accepted
            self._point_at_e_pawn()

    @property
    def _white(self) -> bool:
        return not self.game.has_begun or bool(self.game.state["starter"] == self.game.seat)

    @property
    def _seen(self) -> list[str]:
        return SQUARES if self._white else SQUARES[::-1]

    def _point_at_e_pawn(self) -> None:
        self.cursor = self._seen.index("e2" if self._white else "e7")

    def _piece_at(self, square: str) -> str:
        return str(self.game.state["position"]["board"][SQUARES.index(square)]).strip("_")

    def _is_mine(self, square: str) -> bool:
        piece = self._piece_at(square)
        return bool(piece) and piece.isupper() == self._white

    def _targets(self, source: str | None) -> set[str]:
        return {move[2:4] for move in self.game.state["legal"] if move[:2] == source}

    def spot_of_key(self, key: str) -> None:
        return None

    def press(self, spot: int) -> str | None:
        square = self._seen[spot]
        if square == self.held:
            self.held = None
        elif self._is_mine(square):
            self.held = square if self._targets(square) else None
            if self.held is None:
                raise NotAllowedError(_("That piece has nowhere to go."))
        elif self.held is None:
            raise NotAllowedError(_("Pick one of your own pieces first."))
        else:
            move, self.held = self._checked(self.held + square), None
            return move
        return None

    def read(self, text: str) -> str:
        return read_move(text, self.game.state["position"], self.game.state["legal"])

    def _checked(self, move: str) -> str:
        position = self.game.state["position"]
        if any(legal.startswith(move) for legal in self.game.state["legal"]):
            return move
        unsafe = any(each.startswith(move) for each in position["unsafe"])
        raise NotAllowedError(unsafe_text(position) if unsafe else self.unavailable_text())

    def move_names(self) -> list[str]:
        return self._scoresheet.names_of(self.game.state["moves"])

    def paint(self, width: int, height: int, cursor: int | None) -> Canvas:
        canvas = Canvas(8 * width + 4, 8 * height + 1)
        targets = self._targets(self.held)
        for spot, square in enumerate(self._seen):
            row, column = divmod(spot, 8)
            x, y = 2 + column * width, row * height
            middle, dark = y + height // 2, (row + column) % 2
            light = self._light_on(square, spot == cursor)
            canvas.fill(x, y, width, height, palette.SQUARES[dark] + light)
            canvas.mark_spot(x, y, width, height, spot)
            piece = self._piece_at(square)
            figure = _FIGURES.get(piece, "") if self.colour else piece or " ."[dark]
            if square in targets and not piece:
                figure = "•"
            edges = self._edges(square, spot == cursor, square in targets and bool(piece))
            canvas.centre(x, middle, width, f"{edges[0]}{figure or ' '}{edges[1]}")
            if column == 0:
                canvas.write(0, middle, square[1], palette.SOFT)
            if row == 7:
                canvas.centre(x, 8 * height, width, square[0], palette.SOFT)
        return canvas

    def _edges(self, square: str, pointed_at: bool, capturable: bool) -> str:
        if pointed_at:
            return "[]"
        if square == self.held:
            return "()"
        if capturable:
            return "××"
        return "''" if square in self._last_squares() and not self.colour else "  "

    def _last_squares(self) -> list[str]:
        return [each[end] for each in self.game.state["effects"] for end in ("source", "target")]

    def _light_on(self, square: str, pointed_at: bool) -> Style:
        position = self.game.state["position"]
        king = "K" if " w " in position["fen"] else "k"
        if square == self.held:
            return palette.HELD
        if pointed_at:
            return palette.POINTED_AT
        if position["check"] and self._piece_at(square) == king:
            return palette.CHECK
        return palette.LAST_MOVE if square in self._last_squares() else palette.PLAIN

    def side_name(self, seat: int) -> str:
        return _("White") if seat == self.game.state["starter"] else _("Black")

    def unavailable_text(self) -> str:
        return _("That move isn't allowed.")

    def prompt(self) -> str:
        if self.held:
            return _(
                "It can go to: %(squares)s.", squares=", ".join(sorted(self._targets(self.held)))
            )
        if self.game.state["position"]["check"]:
            return _("Check! Save your king.")
        return _("Pick a piece, then its square.")

    def keys(self) -> str:
        return "←↑↓→ Enter"

    def move_name(self, move: str) -> str:
        squares = _("%(source)s to %(target)s", source=move[:2], target=move[2:4])
        return f"{squares} ({piece_name(move[4])})" if move[4:] else squares

    def commentary(self) -> str:
        moved = self.game.state["effects"][0]
        who = _("You") if moved["seat"] == self.game.seat else self.game.opponent_name
        what = _(
            "%(piece)s %(source)s to %(target)s",
            piece=piece_name(moved["piece"]),
            source=moved["source"],
            target=moved["target"],
        )
        return f"{who}: {what} ({moved['san']})"

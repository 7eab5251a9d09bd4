"""The boards of Tic-Tac-Toe and Four in a Row."""

from rich.style import Style

from terminal import palette
from terminal.boards.board import Board
from terminal.boards.canvas import ROUND, Canvas
from terminal.language import gettext as _

_MARKS = {
    "X": ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    "O": ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
}
_DISCS: dict[int, dict[str, tuple[str, ...]]] = {
    1: {"X": ("●",), "O": ("○",), "_": ("·",)},
    2: {"X": ("▄██▄", " ▀▀ "), "O": ("▄▀▀▄", " ▀▀ "), "_": (" ·  ", "    ")},
}


class _LineBoard(Board):
    def _style_of(self, mark: str) -> Style:
        starter = self.game.state["starter"]
        return palette.SEATS[int(starter if mark == "X" else 1 - starter)]

    def _last_cell(self) -> int | None:
        effects = self.game.state["effects"]
        return effects[0]["cell"] if effects else None

    def _last_was_mine(self) -> bool:
        return bool(self.game.state["effects"][0]["seat"] == self.game.seat)


class TicTacToeBoard(_LineBoard):
    columns = rows = 3
    sizes = ((5, 1), (9, 3), (13, 5))

    def paint(self, width: int, height: int, cursor: int | None) -> Canvas:
        canvas = Canvas(3 * width + 2, 3 * height + 2)
        canvas.fill(0, 0, canvas.width, canvas.height, palette.WOOD)
        for y in range(canvas.height):
            rule = y % (height + 1) == height
            canvas.write(0, y, "┼".join(["─" * width] * 3) if rule else "│".join([" " * width] * 3))
        position = self.game.state["position"]
        for cell, mark in enumerate(position["board"]):
            x, y = cell % 3 * (width + 1), cell // 3 * (height + 1)
            middle = y + height // 2
            canvas.mark_spot(x, y, width, height, cell)
            if cell in position["line"] or cell == self._last_cell():
                canvas.fill(x, y, width, height, palette.WELL)
                canvas.write(x + width - 1, y, "*" if position["line"] else "•", palette.ATTENTION)
            if mark in _MARKS:
                lines = _MARKS[mark] if height > 1 else (mark,)
                for row, line in enumerate(lines, start=middle - len(lines) // 2):
                    canvas.centre(x, row, width, line, self._style_of(mark))
            else:
                canvas.centre(x, middle, width, str(cell + 1))
            if cell == cursor:
                canvas.write(x, middle, "[", palette.CURSOR)
                canvas.write(x + width - 1, middle, "]", palette.CURSOR)
        return canvas

    def side_name(self, seat: int) -> str:
        return "X" if seat == self.game.state["starter"] else "O"

    def unavailable_text(self) -> str:
        return _("That cell is taken. Pick an empty one.")

    def prompt(self) -> str:
        return _("Pick an empty cell.")

    def keys(self) -> str:
        return "1–9 ←↑↓→ Enter"

    def move_name(self, move: str) -> str:
        return _("cell %(number)s", number=move)

    def commentary(self) -> str:
        values = {"name": self.game.opponent_name, "number": self.game.state["moves"][-1]}
        if self._last_was_mine():
            return _("You marked cell %(number)s.", **values)
        return _("%(name)s marked cell %(number)s.", **values)


class FourInARowBoard(_LineBoard):
    columns = 7
    sizes = ((3, 1), (6, 2))

    def paint(self, width: int, height: int, cursor: int | None) -> Canvas:
        # Small discs need a wall between them, or the columns run together.
        pitch = width + (height == 1)
        canvas = Canvas(7 * pitch + 1 + (height > 1), 6 * height + 4)
        canvas.fill(0, 1, canvas.width, canvas.height - 1, palette.WOOD)
        canvas.frame(0, 1, canvas.width, 6 * height + 2, ROUND)
        position = self.game.state["position"]
        for cell, mark in enumerate(position["board"]):
            x, y = 1 + cell % 7 * pitch, 2 + cell // 7 * height
            canvas.fill(x, y, width, height, palette.WELL)
            if cell in position["line"] or cell == self._last_cell():
                edges = "**" if position["line"] else "()"
                canvas.write(x, y, edges[0], palette.ATTENTION)
                canvas.write(x + width - 1, y, edges[1], palette.ATTENTION)
            style = palette.SOFT if mark == "_" else self._style_of(mark)
            for row, line in enumerate(_DISCS[height][mark], start=y):
                canvas.centre(x, row, width, line, style)
        for column in range(7):
            x = 1 + column * pitch
            canvas.centre(x, canvas.height - 1, width, str(column + 1))
            canvas.mark_spot(x, 0, width, canvas.height, column)
            if column == cursor:
                canvas.centre(x, 0, width, "▼", palette.CURSOR)
        return canvas

    def side_name(self, seat: int) -> str:
        return "●" if seat == self.game.state["starter"] else "○"

    def unavailable_text(self) -> str:
        return _("That column is full. Pick another.")

    def prompt(self) -> str:
        return _("Pick a column.")

    def keys(self) -> str:
        return "1–7 ←→ Enter"

    def move_name(self, move: str) -> str:
        return _("column %(number)s", number=move)

    def commentary(self) -> str:
        values = {"name": self.game.opponent_name, "number": self.game.state["moves"][-1]}
        if self._last_was_mine():
            return _("You dropped a disc into column %(number)s.", **values)
        return _("%(name)s dropped a disc into column %(number)s.", **values)

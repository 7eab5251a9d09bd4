"""A grid of characters to draw a board on, which remembers what lies under each."""

from rich.style import Style
from rich.text import Text

from terminal.palette import PLAIN

ROUND, HEAVY, DASHED = "╭╮╰╯─│", "╔╗╚╝═║", "╭╮╰╯╌╎"


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[(" ", PLAIN)] * width for _ in range(height)]
        self.spots: dict[tuple[int, int], int] = {}

    def write(self, x: int, y: int, text: str, style: Style = PLAIN) -> None:
        """The style goes on top of what is there, so a mark keeps its ground."""
        row = self._cells[y]
        for column, character in enumerate(text, start=x):
            row[column] = (character, row[column][1] + style)

    def centre(self, x: int, y: int, width: int, text: str, style: Style = PLAIN) -> None:
        self.write(x + (width - len(text)) // 2, y, text, style)

    def fill(self, x: int, y: int, width: int, height: int, style: Style) -> None:
        for row in range(y, y + height):
            self.write(x, row, " " * width, style)

    def frame(
        self, x: int, y: int, width: int, height: int, lines: str, style: Style = PLAIN
    ) -> None:
        across = lines[4] * (width - 2)
        self.write(x, y, lines[0] + across + lines[1], style)
        self.write(x, y + height - 1, lines[2] + across + lines[3], style)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, lines[5], style)
            self.write(x + width - 1, row, lines[5], style)

    def mark_spot(self, x: int, y: int, width: int, height: int, spot: int) -> None:
        """A click in here presses that spot."""
        self.spots |= {(x + i, y + j): spot for i in range(width) for j in range(height)}

    def lines(self) -> list[Text]:
        return [Text.assemble(*row) for row in self._cells]

"""What every board can do."""

from abc import ABC, abstractmethod

from terminal.boards.canvas import Canvas
from terminal.game import Game


class NotAllowedError(Exception):
    """Says why, in the player's language."""


class Board(ABC):
    """Its spots are what a cursor or a click can land on, counted as the player sees them."""

    columns: int
    rows = 1
    sizes: tuple[tuple[int, int], ...]
    """A spot's width and height, smallest first."""

    def __init__(self, game: Game, *, colour: bool) -> None:
        self.game, self.colour = game, colour
        self.cursor = self.columns * self.rows // 2

    def update(self, game: Game) -> None:
        self.game = game

    def step(self, across: int, down: int) -> None:
        row, column = divmod(self.cursor, self.columns)
        row = min(max(row + down, 0), self.rows - 1)
        self.cursor = row * self.columns + min(max(column + across, 0), self.columns - 1)

    def spot_of_key(self, key: str) -> int | None:
        digits = [str(spot + 1) for spot in range(self.columns * self.rows)]
        return digits.index(key) if key in digits else None

    def press(self, spot: int) -> str | None:
        """On the player's turn. Returns a move once there is one, or raises NotAllowedError."""
        if str(spot + 1) not in self.game.state["legal"]:
            raise NotAllowedError(self.unavailable_text())
        return str(spot + 1)

    def side_name(self, seat: int) -> str:
        """Which pieces are this seat's."""
        return ""

    def move_names(self) -> list[str]:
        return list(self.game.state["moves"])

    def move_list(self) -> list[str]:
        """An entry for each move of both players."""
        names = self.move_names()
        return [
            f"{ply // 2 + 1}. {' '.join(names[ply : ply + 2])}" for ply in range(0, len(names), 2)
        ]

    def draw(self, width: int, height: int, *, with_cursor: bool) -> Canvas:
        cursor = self.cursor if with_cursor and self.game.active else None
        for size in reversed(self.sizes):
            canvas = self.paint(*size, cursor)
            if canvas.width <= width and canvas.height <= height:
                break
        return canvas

    @abstractmethod
    def paint(self, width: int, height: int, cursor: int | None) -> Canvas: ...

    @abstractmethod
    def unavailable_text(self) -> str: ...

    @abstractmethod
    def prompt(self) -> str:
        """What to do on one's turn."""

    @abstractmethod
    def keys(self) -> str:
        """The keys that play, briefly."""

    @abstractmethod
    def move_name(self, move: str) -> str:
        """A move that is yet to be played, in a few words."""

    @abstractmethod
    def commentary(self) -> str:
        """The last move in a sentence. There must have been one."""

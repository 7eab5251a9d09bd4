"""A list to pick from, whose pointer is a character so that it shows without colour."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from terminal import palette
from terminal.wire import Message as Json
from terminal.words import name_of

POINTER = "▶"


def icon_of(player: Json | None) -> Text:
    if player is None:
        return Text(" ? ", palette.ICONS[0])
    initial = next((each for each in name_of(player) if each.isalnum()), "·")
    return Text(f" {initial} ", palette.ICONS[player["id"] % len(palette.ICONS)])


class Menu(Widget):
    """Its owner keeps the pointer, and moves it when told of a click or the wheel."""

    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    class Wheeled(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def __init__(self, *, lines_each: int = 1, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines_each, self._first = lines_each, 0
        self._items: Sequence[Sequence[Text]] = ()
        self._pointed: int | None = None
        self._empty = ""

    @property
    def room(self) -> int:
        return max(1, self.size.height // self._lines_each)

    def show(self, items: Sequence[Sequence[Text]], pointed: int | None, empty: str = "") -> None:
        self._items, self._pointed, self._empty = items, pointed, empty
        self.refresh()

    def render(self) -> Text:
        if not self._items:
            return Text(f"\n{self._empty}", palette.SOFT, justify="center")
        if self._pointed is not None:
            self._first = min(max(self._first, self._pointed - self.room + 1), self._pointed)
        self._first = max(0, min(self._first, len(self._items) - self.room))
        lines = []
        for index, item in list(enumerate(self._items))[self._first : self._first + self.room]:
            pointed = index == self._pointed
            for number, part in enumerate(item):
                line = Text.assemble(
                    (POINTER if pointed and not number else " ", palette.KEY), part
                )
                line.truncate(self.size.width, overflow="ellipsis", pad=True)
                if pointed:
                    line.stylize_before(palette.PICKED)
                lines.append(line)
        return Text("\n", no_wrap=True).join(lines)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y // self._lines_each < min(
            self.room, len(self._items) - self._first
        ):
            self.post_message(self.Clicked(self._first + at.y // self._lines_each))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(-1))

"""What the player can do now. One list drives the keys, and the hints that can be clicked."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from terminal import palette

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "question_mark": "?"}
_GAP = 2


@dataclass(frozen=True)
class Choice:
    key: str
    """As Textual names it."""
    label: str
    run: Callable[[], Awaitable[object] | None] | None = None
    """None for a hint about keys that something else handles."""

    @property
    def hint(self) -> Text:
        return Text.assemble((_KEY_NAMES.get(self.key, self.key), palette.KEY), " ", self.label)

    async def take(self) -> None:
        if self.run and (opening := self.run()):
            await opening


class ChoiceBar(Widget):
    class Clicked(Message):
        def __init__(self, choice: Choice) -> None:
            super().__init__()
            self.choice = choice

    choices: Sequence[Choice] = ()

    def show(self, choices: Sequence[Choice]) -> None:
        before, self.choices = self.choices, choices
        if [each.hint for each in before] != [each.hint for each in choices]:
            self.refresh(layout=True)

    def _places(self, width: int) -> list[tuple[int, int, Choice]]:
        """A hint that fits on a line is never split."""
        places, x, y = [], 0, 0
        for choice in self.choices:
            length = cell_len(choice.hint.plain)
            if x and x + length > width:
                x, y = 0, y + 1
            places.append((x, y, choice))
            x += length + _GAP
        return places

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._text(width).wrap(self.app.console, max(1, width)))

    def render(self) -> Text:
        return self._text(self.size.width)

    def _text(self, width: int) -> Text:
        text = Text()
        for x, y, choice in self._places(width):
            text.append(" " * _GAP if x else "\n" if y else "").append_text(choice.hint)
        return text

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        for x, y, choice in self._places(self.size.width):
            if at is not None and at.y == y and x <= at.x < x + cell_len(choice.hint.plain):
                event.stop()
                self.post_message(self.Clicked(choice))

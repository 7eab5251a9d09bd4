"""Questions that open over the tab."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from rich.columns import Columns
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from terminal import palette, words
from terminal.boards.board import NotAllowedError
from terminal.choices import Choice, ChoiceBar
from terminal.language import gettext as _
from terminal.wire import Message

T = TypeVar("T")


class Dialog(ModalScreen[T | None], Generic[T]):
    """Closes with None when it is cancelled."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title

    def body(self) -> ComposeResult:
        yield from ()

    def choices(self) -> list[Choice]:
        return [Choice("escape", _("Cancel"), self.close)]

    def compose(self) -> ComposeResult:
        with Vertical() as card:
            card.border_title = Text(self._heading)
            yield from self.body()
            yield ChoiceBar()

    def on_mount(self) -> None:
        self.query_one(ChoiceBar).show(self.choices())
        # At once, or the first letters of someone who types fast would be lost.
        for field in self.query(Input):
            self.set_focus(field)

    def close(self, result: T | None = None) -> None:
        if self.is_active:
            self.dismiss(result)

    async def press(self, key: str) -> bool:
        """Whether the key was this dialog's."""
        choice = next((each for each in self.choices() if each.key == key and each.run), None)
        if choice:
            await choice.take()
        return choice is not None

    async def on_choice_bar_clicked(self, event: ChoiceBar.Clicked) -> None:
        event.stop()
        await event.choice.take()


class Question(Dialog[str]):
    """Closes with the key of the answer."""

    def __init__(self, title: str, text: str | Text, answers: dict[str, str]) -> None:
        super().__init__(title)
        self._text, self._answers = text, answers

    def body(self) -> ComposeResult:
        if self._text:
            yield Static(self._text, markup=False)

    def choices(self) -> list[Choice]:
        return [
            Choice(key, label, partial(self.close, key)) for key, label in self._answers.items()
        ]

    async def press(self, key: str) -> bool:
        if key == "escape":
            self.close()
            return True
        return await super().press(key)


class Confirmation(Question):
    """Anything but a yes cancels it."""

    def __init__(self, title: str, text: str, *, yes: str, no: str) -> None:
        super().__init__(title, text, {"y": yes, "n": no})

    def close(self, result: str | None = None) -> None:
        super().close(result if result == "y" else None)


class TypedMove(Dialog[str]):
    """Stays open until `read` accepts the text."""

    def __init__(self, read: Callable[[str], str]) -> None:
        super().__init__(_("Type a move"))
        self._read = read

    def body(self) -> ComposeResult:
        yield Input(placeholder="e2e4, e7e8n, Nf3", max_length=16, compact=True)
        yield Static(id="problem", markup=False)

    def choices(self) -> list[Choice]:
        submit = self.query_one(Input).action_submit
        # The field takes Enter itself, after the letters that came before it.
        return [Choice("Enter", _("Play"), submit), *super().choices()]

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.close(self._read(event.value))
        except NotAllowedError as why:
            self.query_one("#problem", Static).update(str(why))
            event.input.select_all()


class MoveList(Dialog[None]):
    """Opens at the newest move, and scrolls."""

    def __init__(self, entries: list[str]) -> None:
        super().__init__(_("Moves"))
        self._entries = entries

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(Columns(map(Text, self._entries), padding=(0, 3), equal=True))

    def on_mount(self) -> None:
        moves = self.query_one(VerticalScroll)
        self.set_focus(moves)
        moves.scroll_end(animate=False)

    def choices(self) -> list[Choice]:
        return [Choice("escape", _("Close"), self.close)]


def record_dialog(found: Message) -> Question:
    """Closes with "g" for the newest game with that player, or "n" for a new one."""
    title = words.name_of(found["player"])
    if found["waiting"]:
        title += " · ● " + _("a game waits on you")
    text = Text(_("Your record against them") + "\n\n", palette.SOFT)
    for key, label in (("won", _("Won")), ("drawn", _("Drawn")), ("lost", _("Lost"))):
        text.append(f"{label} ").append(f"{found['record'][key]}    ", palette.ATTENTION)
    for rules, rating in found.get("ratings", {}).items():
        text.append(f"\n{words.title_of(rules)} ").append(words.rating_text(rating), palette.STRONG)
    answers = {"g": _("Go to your game")} if found["game"] else {}
    if found["player"]["kind"] not in ("bot", "deleted"):
        answers = {"g": _("New game")} if not answers else answers | {"n": _("New game")}
    return Question(title, text, answers | {"escape": _("Close")})


def help_dialog() -> Question:
    keys: Sequence[tuple[str, str]] = (
        ("↑↓  Enter  Esc", _("Pick a game, go to its board, come back")),
        ("n  b  f  c  x", _("New game, bot, filter, record, forget")),
        ("a  d  w", _("Accept, decline or withdraw a challenge")),
        ("←↑↓→ Enter  1–9", _("Play; so does a click")),
        ("t", _("Type a chess move")),
        ("l", _("Moves")),
        ("D  y  n", _("Offer a draw; accept or decline one")),
        ("u  +", _("Ask to take back a turn; give 15 s")),
        ("R  G", _("Resign; give up the match")),
        ("r", _("Send a failed move again")),
        ("m", _("Rematch, or the next set")),
        ("o", _("Open the game that the notice is about")),
        ("q", _("Quit")),
    )
    lines = (Text.assemble((f"{key:<17}", palette.KEY), what) for key, what in keys)
    return Question(_("Keys"), Text("\n").join(lines), {"escape": _("Close")})

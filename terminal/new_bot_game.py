"""Starting a game against a bot."""

import asyncio

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.widgets import Static

from terminal import palette, words
from terminal.choices import Choice
from terminal.dialogs import Dialog
from terminal.language import gettext as _
from terminal.menu import Menu
from terminal.new_game import CLOCKS, Options
from terminal.site import RefusedError, Site
from terminal.wire import Message

_STEPS = {"up": -1, "down": 1, "left": -1, "right": 1}


class WhichBot(Dialog[str]):
    """Starts the game, and closes with its id. A refusal leaves it open."""

    def __init__(self, site: Site, bots: list[Message]) -> None:
        super().__init__(_("Which bot?"))
        self._site, self._all, self._pointed, self._sending = site, bots, 0, False
        self._rules = list(dict.fromkeys(bot["rules"] for bot in bots))
        self._games = Options([words.title_of(rules) for rules in self._rules])
        self._clocks = Options([words.clock_name(clock) for clock in CLOCKS])

    @property
    def _bots(self) -> list[Message]:
        return [bot for bot in self._all if bot["rules"] == self._rules[self._games.chosen]]

    def body(self) -> ComposeResult:
        yield self._games
        yield Menu(id="levels")
        yield self._clocks
        yield Static(id="problem", markup=False)

    def choices(self) -> list[Choice]:
        return [
            Choice("↑↓", _("Level")),
            Choice("g", _("Game"), self._next_game),
            Choice("←→", _("Clock")),
            Choice("enter", _("Play now"), self._go),
            *super().choices(),
        ]

    def on_mount(self) -> None:
        self._suggest()

    def on_options_chosen(self, event: Options.Chosen) -> None:
        if event.options is self._games:
            self._suggest()

    def on_menu_clicked(self, event: Menu.Clicked) -> None:
        self._point_at(event.index)

    async def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._point_at(self._pointed + _STEPS[key])
        elif key in _STEPS:
            self._clocks.choose(self._clocks.chosen + _STEPS[key])
        elif key in tuple("12345678"):
            self._point_at(int(key) - 1)
        else:
            return await super().press(key)
        return True

    def _next_game(self) -> None:
        self._games.choose((self._games.chosen + 1) % len(self._rules))
        self._suggest()

    def _suggest(self) -> None:
        """The one above the strongest that was beaten."""
        self._point_at(max((n for n, bot in enumerate(self._bots, 1) if bot["beaten"]), default=0))

    def _point_at(self, index: int) -> None:
        self._pointed = max(0, min(index, len(self._bots) - 1))
        lines = (
            Text.assemble(
                f" {number}  {words.level_name(bot['level'])}",
                (" ✓" * bot["beaten"], palette.ATTENTION),
            )
            for number, bot in enumerate(self._bots, start=1)
        )
        self.query_one(Menu).show([[line] for line in lines], self._pointed)

    def _go(self) -> None:
        if not self._sending:
            self._sending = True
            self._send(self._bots[self._pointed], CLOCKS[self._clocks.chosen])

    @work
    async def _send(self, bot: Message, clock: str) -> None:
        try:
            game = await asyncio.to_thread(self._site.bot_game, bot["rules"], bot["level"], clock)
        except RefusedError as refusal:
            self.query_one("#problem", Static).update(words.refusal_text(refusal.code))
            self._sending = False
        else:
            self.close(game["id"])

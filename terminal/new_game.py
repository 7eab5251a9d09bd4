"""Starting a game: who with, then which game."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.message import Message as Posted
from textual.widgets import Input, Static

from terminal import palette, words
from terminal.choices import Choice
from terminal.dialogs import Dialog
from terminal.language import gettext as _
from terminal.language import pgettext
from terminal.menu import Menu, icon_of
from terminal.site import RefusedError, Site
from terminal.wire import Message

CLOCKS = ("none", "3+2", "5+3", "10+5", "5+0", "1+2", "30s")
SETS = (1, 2, 3, 5)
MESH_RULES = ("ttt.1", "four_in_a_row.1", "chess.1")
LONGEST_NAME, LONGEST_SEARCH, LONGEST_ADDRESS = 20, 40, 200
TYPING_PAUSE_S = 0.2
_STEPS = {"up": -1, "down": 1}


@dataclass(frozen=True)
class Opponent:
    player: Message | None
    """None for whoever opens the link."""


class WhoWith(Dialog[Opponent]):
    def __init__(self, site: Site) -> None:
        super().__init__(_("Who with?"))
        self._site, self._pointed = site, 0
        # A player, an address that is yet to be looked up, or None for a link.
        self._people: list[Message | str | None] = []
        self._shown_for: str | None = None

    def body(self) -> ComposeResult:
        hint = _("A name, or an LXMF address")
        yield Input(placeholder=hint, max_length=LONGEST_ADDRESS, compact=True)
        yield Static(id="caption", markup=False)
        yield Menu(id="people")

    def choices(self) -> list[Choice]:
        submit = self.query_one(Input).action_submit
        return [Choice("↑↓", _("Pick")), Choice("Enter", _("Next"), submit), *super().choices()]

    def on_mount(self) -> None:
        self._search("")

    async def press(self, key: str) -> bool:
        if key in _STEPS:
            self._point_at(self._pointed + _STEPS[key])
        return key in _STEPS or await super().press(key)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value.strip(), after_s=TYPING_PAUSE_S)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() != self._shown_for:
            self._search(event.value.strip(), then_pick=True)
        elif self._people:
            self._pick(self._people[self._pointed])

    def on_menu_clicked(self, event: Menu.Clicked) -> None:
        self._pick(self._people[event.index])

    def on_menu_wheeled(self, event: Menu.Wheeled) -> None:
        self._point_at(self._pointed + event.step)

    def _pick(self, who: Message | str | None) -> None:
        if isinstance(who, str):
            self._look_up(who)
        else:
            self.close(Opponent(who))

    @work(exclusive=True)
    async def _look_up(self, address: str) -> None:
        """Only once it is picked: the site limits these, and remembers each address."""
        try:
            found = await asyncio.to_thread(self._site.player_at, address)
        except RefusedError as refusal:
            self._show([address, None], address, words.refusal_text(refusal.code))
        else:
            self.close(Opponent(found["player"]))

    @work(exclusive=True)
    async def _search(self, name: str, *, after_s: float = 0, then_pick: bool = False) -> None:
        await asyncio.sleep(after_s)
        if _looks_like_address(name):
            self._show([name, None], name, _("That looks like an LXMF address."))
            if then_pick:
                self._pick(name)
            return
        try:
            answer = await asyncio.to_thread(self._site.players, name[:LONGEST_SEARCH])
        except RefusedError as refusal:
            self._show([], None, words.refusal_text(refusal.code))
            return
        found = answer.get("opponents", []) + answer["players"]
        if then_pick and len(found) == 1:
            self._pick(found[0])
        elif name:
            nobody = _("No member has that name. Check the spelling, or send a link.")
            self._show([*found, None], name, _("Players") if found else nobody)
        else:
            self._show([*found, None], name, _("People you have played") if found else "")

    def _show(self, people: list[Message | str | None], name: str | None, caption: str) -> None:
        self._people, self._shown_for = people, name
        self.query_one("#caption", Static).update(caption)
        self._point_at(0)

    def _point_at(self, index: int) -> None:
        self._pointed = max(0, min(index, len(self._people) - 1))
        self.query_one(Menu).show([[_person(each)] for each in self._people], self._pointed)


def _looks_like_address(text: str) -> bool:
    """More hexadecimal digits than a name has room for. The site says what else is wrong."""
    return len(re.findall("[0-9a-f]", text.lower())) > LONGEST_NAME


def _person(player: Message | str | None) -> Text:
    if isinstance(player, str):
        return Text.assemble(icon_of(None), " ", _("Someone on the mesh"))
    online = "  " + _("Online") if player and player.get("online") else ""
    return Text.assemble(icon_of(player), " ", words.name_of(player), (online, palette.SOFT))


class Options(Static):
    """A row of them, one of which is chosen."""

    @dataclass
    class Chosen(Posted):
        """By a click."""

        options: "Options"

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names, self.chosen = names, 0

    def choose(self, index: int) -> None:
        self.chosen = max(0, min(index, len(self.names) - 1))
        self.refresh()

    def _labels(self) -> list[str]:
        return [f"[{n}]" if i == self.chosen else f" {n} " for i, n in enumerate(self.names)]

    def render(self) -> Text:
        labels = self._labels()
        styles = (palette.KEY if i == self.chosen else palette.SOFT for i in range(len(labels)))
        return Text.assemble(*zip(labels, styles, strict=True))

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for index, label in enumerate(self._labels()):
            if 0 <= x < len(label):
                self.choose(index)
                self.post_message(self.Chosen(self))
            x -= len(label)


class WhichGame(Dialog[str]):
    """Sends the challenge, and closes with its game's id. A refusal leaves it open."""

    def __init__(
        self,
        site: Site,
        opponent: Message | None,
        games_off: list[str],
        show_record: Callable[[Message], None],
    ) -> None:
        super().__init__(_("Which game?"))
        self._site, self._opponent, self._show_record = site, opponent, show_record
        self._pointed, self._sending = 0, False
        over_mesh = opponent is not None and opponent["kind"] == "mesh"
        playable = MESH_RULES if over_mesh else tuple(words.titles())
        # Where none is left, trying one says why.
        self._rules = tuple(rules for rules in playable if rules not in games_off) or playable
        self._over_mesh, offered = over_mesh, 1 if over_mesh else None
        self._clocks = Options([words.clock_name(clock) for clock in CLOCKS[:offered]])
        self._sets = Options([words.sets_name(sets) for sets in SETS[:offered]])
        self._rated = Options([_("Just for fun"), _("Rated")])
        self._rated.display = opponent is None or opponent["kind"] == "member"

    def body(self) -> ComposeResult:
        yield Static(_person(self._opponent))
        yield Menu(id="titles")
        yield self._clocks
        yield self._sets
        yield self._rated
        yield Static(id="problem", markup=False)

    def choices(self) -> list[Choice]:
        verb = pgettext("verb", "Challenge") if self._opponent else _("Get the link")
        terms = [Choice("←→", _("Clock")), Choice("s", _("Sets"), self._next_length)]
        found = [Choice("↑↓", _("Game")), *terms * (not self._over_mesh)]
        if self._rated.display:
            found.append(
                Choice("r", _("Rated"), lambda: self._rated.choose(1 - self._rated.chosen))
            )
        found.append(Choice("enter", verb, self._go))
        if self._opponent:
            found.append(Choice("c", _("Record"), partial(self._leave_for_record, self._opponent)))
        return found + super().choices()

    def on_mount(self) -> None:
        self._point_at(0)

    async def press(self, key: str) -> bool:
        if key in _STEPS:
            self._point_at(self._pointed + _STEPS[key])
        elif key in ("1", "2", "3", "4"):
            self._point_at(int(key) - 1)
        elif key in ("left", "right"):
            self._clocks.choose(self._clocks.chosen + (1 if key == "right" else -1))
        else:
            return await super().press(key)
        return True

    def on_menu_clicked(self, event: Menu.Clicked) -> None:
        self._point_at(event.index)

    def _point_at(self, index: int) -> None:
        titles = [words.title_of(rules) for rules in self._rules]
        self._pointed = max(0, min(index, len(titles) - 1))
        items = [[Text(f" {number}  {title}")] for number, title in enumerate(titles, start=1)]
        self.query_one(Menu).show(items, self._pointed)

    def _next_length(self) -> None:
        self._sets.choose((self._sets.chosen + 1) % len(SETS))

    def _leave_for_record(self, player: Message) -> None:
        self.close()
        self._show_record(player)

    def _go(self) -> None:
        if not self._sending:
            self._sending = True
            self.query_one("#problem", Static).update(_("Sending…"))
            self._send(
                self._rules[self._pointed], CLOCKS[self._clocks.chosen], SETS[self._sets.chosen]
            )

    @work
    async def _send(self, rules: str, clock: str, sets: int) -> None:
        opponent_id = self._opponent["id"] if self._opponent else None
        try:
            game = await asyncio.to_thread(
                self._site.new_game, opponent_id, rules, clock, sets, bool(self._rated.chosen)
            )
        except RefusedError as refusal:
            self.query_one("#problem", Static).update(words.refusal_text(refusal.code))
            self._sending = False
        else:
            self.close(game["id"])

"""The Games tab: the list beside the selected game, and the keys of both."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Static

from terminal import palette, words
from terminal.board_pane import BoardPane, BoardView
from terminal.choices import Choice, ChoiceBar
from terminal.dialogs import Confirmation, Dialog, MoveList, help_dialog, record_dialog
from terminal.language import gettext as _
from terminal.list_pane import Filters, ListPane
from terminal.menu import Menu
from terminal.new_bot_game import WhichBot
from terminal.new_game import WhichGame, WhoWith
from terminal.notices import Notices
from terminal.picker import Picker
from terminal.selected_game import SelectedGame
from terminal.session import FILTERS, Session
from terminal.site import RefusedError, Site
from terminal.wire import Message

REFUSAL_STAYS_S = 6
TICK_S = 0.25
_UNSEEN = ("ping", "spectators", "done", "refused")


class GamesTab(Screen[None]):
    def __init__(self, site: Site, *, colour: bool) -> None:
        super().__init__()
        self.session = Session(site, self._receive)
        self.selected = SelectedGame(self.session, self, colour=colour)
        self.picker = Picker(self.session)
        self._notices, self._rung = Notices(self.session), set[str]()
        self._refusal, self._refusal_until_s = "", 0.0

    def compose(self) -> ComposeResult:
        yield Static(id="masthead")
        with Horizontal():
            yield ListPane()
            yield BoardPane()
        yield ChoiceBar(id="notice")
        yield ChoiceBar(id="keys")

    def on_mount(self) -> None:
        self.spawn(self._stay_connected())
        self.spawn(self.session.keep_following())
        self.set_interval(TICK_S, self._draw_lines)
        self.draw()

    async def _stay_connected(self) -> None:
        self.app.exit(await self.session.connection.keep_open())

    def _receive(self, message: Message) -> None:
        session = self.session
        unsent = session.unsent.get(session.clocked_game or "")
        if message.get("type") in ("playing", "ping") and unsent and unsent.failed:
            # On each new socket and each heartbeat: a running clock can't wait for a key.
            self.selected.send_unsent(str(session.clocked_game))
        if message.get("type") not in _UNSEEN:
            self.draw()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            await work
            self.draw()

        self.run_worker(run())

    def ask(self, dialog: Dialog[Any], then: Callable[[Any], object]) -> Awaitable[object]:
        """`then` gets the answer, unless the dialog is cancelled."""

        def answered(answer: object) -> None:
            if answer not in (None, "escape"):
                then(answer)
            self.draw()

        return self.app.push_screen(dialog, answered)

    def say(self, refusal: str) -> None:
        self._refusal, self._refusal_until_s = refusal, time.monotonic() + REFUSAL_STAYS_S

    def open_game(self, game_id: str) -> None:
        self.picker.open(game_id)

    def draw(self) -> None:
        if not self.query(BoardView):  # the app is closing
            return
        session, on_board = self.session, self.picker.settle().on_board
        self.selected.update()
        who = f"{words.name_of(session.me)} · " if session.me else ""
        masthead = Text.assemble(("Mangala", palette.ATTENTION), f"  {who}{session.site.host}")
        self.query_one("#masthead", Static).update(masthead, layout=False)
        self.query_one(ListPane).set_class(not on_board, "active").show(session)
        pane = self.query_one(BoardPane).set_class(on_board, "active")
        pane.show_board(session, self.selected.board, with_cursor=on_board)
        self._draw_lines()

    def _draw_lines(self) -> None:
        if not self.query(BoardView):
            return
        refusal = self._refusal if time.monotonic() < self._refusal_until_s else ""
        self.query_one(BoardPane).show_lines(self.session, self.selected.board, refusal)
        for name, choices in self._choices().items():
            self.query_one(f"#{name}", ChoiceBar).show(choices)

    def _choices(self) -> dict[str, list[Choice]]:
        """By the bar that shows them. A key belongs to the first that has it."""
        return {
            "game-choices": self.selected.choices(on_board=self.picker.on_board),
            "notice": self._notice(),
            "keys": self._tab_choices(),
        }

    def _notice(self) -> list[Choice]:
        notice = self._notices.current()
        if notice is None:
            return []
        if notice.game_id is None:
            return [Choice("!", notice.text)]
        if notice.key not in self._rung:
            self._rung.add(notice.key)
            self.app.bell()
        label = _("Open: %(notice)s", notice=notice.text)
        return [Choice("o", label, partial(self.open_game, notice.game_id))]

    def _tab_choices(self) -> list[Choice]:
        session, board = self.session, self.selected.board
        if self.picker.on_board:
            found = [Choice(board.keys(), _("Play"))] if board and board.game.active else []
            if board and board.game.ply:
                found.append(
                    Choice("l", _("Moves"), lambda: self.ask(MoveList(board.move_list()), bool))
                )
            found.append(Choice("escape", _("List"), self.picker.leave_board))
        else:
            found = [Choice("enter", _("Board"), self.picker.enter_board)] * bool(session.selected)
            found.append(Choice("f", _("Filter"), self._next_filter))
        if not (self.picker.on_board and session.game and session.game.active):
            found.append(Choice("n", _("New game"), self._new_game))
        if not self.picker.on_board:
            found.append(Choice("b", _("Bot"), lambda: self.spawn(self._new_bot_game())))
        if opponent := self.picker.opponent:
            found.append(Choice("c", _("Record"), partial(self._show_record, opponent)))
        if session.selected:
            found.append(Choice("x", _("Forget"), partial(self._forget, session.selected)))
        keys = Choice("question_mark", _("Keys"), lambda: self.ask(help_dialog(), bool))
        return [*found, keys, Choice("q", _("Quit"), self.quit)]

    async def press(self, key: str) -> bool:
        self._refusal = ""
        if key not in ("escape", "q") and (
            self.picker.on_board or key in ("a", "d", "m", "r", "w")
        ):
            await self.session.wait_for_game()
        choices = [choice for bar in self._choices().values() for choice in bar]
        # On a board there is no room for their hints.
        choices += [Choice("n", "", self._new_game), Choice("f", "", self._next_filter)]
        choices += self.selected.unlisted_choices() if self.picker.on_board else []
        if choice := next((each for each in choices if each.key == key and each.run), None):
            await choice.take()
        elif self.picker.on_board:
            await self.selected.press_key(key)
        else:
            self.picker.press_key(key, room=self.query_one(Menu).room)
        self.draw()
        return True

    async def on_choice_bar_clicked(self, event: ChoiceBar.Clicked) -> None:
        self._refusal = ""
        await event.choice.take()
        self.draw()

    async def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self._refusal = ""
        if not self.picker.on_board:
            self.picker.enter_board()  # and no more, since a move can't be taken back
        elif event.spot is not None:
            await self.selected.press_spot(event.spot)
        self.draw()

    def on_menu_clicked(self, event: Menu.Clicked) -> None:
        self._refusal = ""
        self.picker.pick(event.index)
        self.draw()

    def on_menu_wheeled(self, event: Menu.Wheeled) -> None:
        self.picker.step(event.step)
        self.draw()

    def on_filters_clicked(self, event: Filters.Clicked) -> None:
        self.picker.filter_by(event.shown)
        self.draw()

    def _next_filter(self) -> None:
        self.picker.filter_by(FILTERS[(FILTERS.index(self.session.filter) + 1) % len(FILTERS)])

    def _new_game(self) -> Awaitable[object]:
        return self.ask(WhoWith(self.session.site), lambda who: self._challenge(who.player))

    async def _new_bot_game(self) -> None:
        try:
            bots = (await asyncio.to_thread(self.session.site.bots))["bots"]
        except RefusedError as refusal:
            self.say(words.refusal_text(refusal.code))
            return
        if not bots:
            self.say(words.refusal_text("game_off"))
        elif self.is_active:
            self.ask(WhichBot(self.session.site, bots), self.open_game)

    def _challenge(self, player: Message | None) -> None:
        picker = WhichGame(self.session.site, player, self.session.games_off, self._show_record)
        self.ask(picker, self.open_game)

    def _show_record(self, player: Message) -> None:
        async def load() -> None:
            try:
                found = await asyncio.to_thread(self.session.site.player, player["id"])
            except RefusedError as refusal:
                self.say(words.refusal_text(refusal.code))
            else:
                if self.is_active:
                    self.ask(record_dialog(found), partial(onward, found["game"]))

        def onward(game_id: str | None, key: str) -> None:
            if key == "g" and game_id:
                self.open_game(game_id)
            else:
                self._challenge(player)

        self.spawn(load())

    def _forget(self, game_id: str) -> Awaitable[object]:
        def forget(yes: str) -> None:
            self.picker.leave_board()
            self.selected.command("forget_game", game_id)

        text = _(
            "It leaves your list, but it doesn't end, and your opponent isn't told. "
            "A new move or a draw offer brings it back."
        )
        question = Confirmation(_("Forget this game?"), text, yes=_("Forget"), no=_("Keep it"))
        return self.ask(question, forget)

    def quit(self) -> Awaitable[object] | None:
        if self.session.unsent:
            text = _("A move of yours hasn't been sent.")
        elif self.session.clocked_game:
            text = _("Your clock keeps running.")
        else:
            self.app.exit()
            return None
        question = Confirmation(_("Quit now?"), text, yes=_("Quit"), no=_("Keep playing"))
        return self.ask(question, lambda yes: self.app.exit())

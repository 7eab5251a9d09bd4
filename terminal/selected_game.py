"""Playing the selected game: its board, and what the player can do in it now."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, Protocol

from terminal import words
from terminal.boards import BOARDS
from terminal.boards.board import Board, NotAllowedError
from terminal.boards.chess import ChessBoard, piece_name
from terminal.choices import Choice
from terminal.dialogs import Confirmation, Dialog, Question, TypedMove
from terminal.game import Game
from terminal.language import gettext as _
from terminal.session import Session, Unsent
from terminal.site import RefusedError

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Host(Protocol):
    """What it needs of the screen that it is on."""

    def ask(self, dialog: Dialog[Any], then: Callable[[Any], object]) -> Awaitable[object]: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> None: ...

    def say(self, refusal: str) -> None: ...

    def open_game(self, game_id: str) -> None: ...


class SelectedGame:
    def __init__(self, session: Session, host: Host, *, colour: bool) -> None:
        self._session, self._host, self._colour = session, host, colour
        self.board: Board | None = None

    def update(self) -> None:
        game = self._session.game
        if game is None or game.state["rules"] not in BOARDS:
            self.board = None
        elif self.board and self.board.game.id == game.id:
            self.board.update(game)
        else:
            self.board = BOARDS[game.state["rules"]](game, colour=self._colour)

    async def press_key(self, key: str) -> None:
        if self.board is None:
            return
        spot = self.board.cursor if key in ("enter", "space") else self.board.spot_of_key(key)
        if key in _STEPS:
            self.board.step(*_STEPS[key])
        elif spot is not None:
            await self.press_spot(spot)

    async def press_spot(self, spot: int) -> None:
        if self.board is None:
            return
        self.board.cursor, game = spot, self.board.game
        try:
            self._require_turn(game)
            move = self.board.press(spot)
        except NotAllowedError as why:
            self._host.say(str(why))
            return
        if move and (asking := self._play(game, move)):
            await asking

    def _require_turn(self, game: Game) -> None:
        unsent = self._session.unsent.get(game.id)
        if not game.active:
            raise NotAllowedError(
                words.refusal_text("game_over" if game.state["outcome"] else "not_started")
            )
        if not game.my_turn:
            raise NotAllowedError(words.refusal_text("not_your_turn"))
        if unsent and not unsent.failed:
            raise NotAllowedError(_("Your last move is still on its way."))

    def _play(self, game: Game, move: str) -> Awaitable[object] | None:
        """`game` is as the player saw it, so the site refuses a move that has been overtaken."""
        if move not in game.state["legal"]:
            answers = {letter: piece_name(letter) for letter in "qrbn"} | {"escape": _("Cancel")}
            question = Question(_("What does the pawn become?"), "", answers)
            return self._host.ask(question, lambda letter: self._play(game, move + letter))
        self._session.unsent[game.id] = Unsent(game.ply, move, game.take_backs)
        self.send_unsent(game.id)
        return None

    def send_unsent(self, game_id: str) -> None:
        async def deliver() -> None:
            if code := await self._session.deliver(game_id):
                self._host.say(words.refusal_text(code))

        if unsent := self._session.unsent.get(game_id):
            unsent.failed = False
            self._host.spawn(deliver())

    def command(self, kind: str, game_id: str, **fields: object) -> None:
        async def send() -> None:
            code = await self._session.connection.send(kind, game=game_id, **fields)
            if code and code != "nothing_to_send":  # which means that it is on its way already
                self._host.say(words.refusal_text(code))

        self._host.spawn(send())

    def choices(self, *, on_board: bool) -> list[Choice]:
        game = self._session.game
        if game is None:
            return []
        if game.state["status"] == "waiting":
            found = self._before(game)
        elif not game.active:
            found = self._after(game)
        else:
            found = self._during(game) if on_board else []
        return self._again(game) + found

    def _again(self, game: Game) -> list[Choice]:
        """A move can fail on its way to the site, or from there to a mesh player."""
        unsent, delivery = self._session.unsent.get(game.id), self._session.delivery
        if unsent and unsent.failed:
            return [Choice("r", _("↻ Send again"), partial(self.send_unsent, game.id))]
        if delivery and delivery.can_send_again:
            return [self._choice("r", _("↻ Send again"), "send_again", game)]
        return []

    def _choice(self, key: str, label: str, kind: str, game: Game, **fields: object) -> Choice:
        return Choice(key, label, partial(self.command, kind, game.id, **fields))

    def _before(self, game: Game) -> list[Choice]:
        if game.opponent is None:
            return [self._choice("w", _("Withdraw"), "cancel_invitation", game)]
        if game.state["challenger"] == game.seat:
            return [self._choice("w", _("Withdraw"), "withdraw_challenge", game)]
        return [
            Choice("a", _("Accept"), partial(self._accept, game)),
            self._choice("d", _("Decline"), "answer_challenge", game, accept=False),
        ]

    def _accept(self, game: Game) -> None:
        self._host.open_game(game.id)
        self.command("answer_challenge", game.id, accept=True)

    def _during(self, game: Game) -> list[Choice]:
        found = []
        if game.draw_offered_to_me:
            found.append(self._choice("y", _("Accept"), "answer_draw", game, accept=True))
            found.append(self._choice("n", _("Decline"), "answer_draw", game, accept=False))
        elif game.take_back_asked_of_me:
            found.append(self._choice("y", _("Accept"), "answer_take_back", game, accept=True))
            found.append(self._choice("n", _("Decline"), "answer_take_back", game, accept=False))
        elif game.state["claim"]:
            found.append(self._choice("D", _("Claim a draw"), "claim_draw", game))
        elif game.opponent and game.opponent["kind"] != "bot":
            found.append(self._choice("D", _("Offer a draw"), "offer_draw", game))
        found.append(Choice("R", _("Resign"), partial(self._resign, game)))
        if isinstance(self.board, ChessBoard):
            found.append(Choice("t", _("Type a move"), partial(self._type_move, self.board)))
        return found

    def unlisted_choices(self) -> list[Choice]:
        """Only the list of keys has room for these."""
        game, found = self._session.game, []
        if game and game.active and game.take_back:
            found.append(self._choice("u", "", "ask_take_back", game, take_backs=game.take_backs))
        if game and game.active and (game.state["clock"] or {}).get("gifts"):
            found.append(self._choice("plus", "", "give_time", game))
        if game and game.active and game.in_match:
            found.append(Choice("G", "", partial(self._give_up, game)))
        return found

    def _resign(self, game: Game) -> Awaitable[object]:
        title, text = _("Resign this game?"), _("Your opponent wins.")
        if game.in_match:
            title, text = _("Resign this set?"), _("Your opponent wins this set.")
        question = Confirmation(title, text, yes=_("Resign"), no=_("Keep playing"))
        return self._host.ask(question, lambda yes: self.command("resign", game.id))

    def _give_up(self, game: Game) -> Awaitable[object]:
        text = _("Your opponent wins the whole match, whatever the score.")
        question = Confirmation(
            _("Give up the match?"), text, yes=_("Give up the match"), no=_("Keep playing")
        )
        return self._host.ask(question, lambda yes: self.command("give_up_match", game.id))

    def _type_move(self, board: ChessBoard) -> Awaitable[object]:
        def read(text: str) -> str:
            self._require_turn(board.game)
            return board.read(text)

        return self._host.ask(TypedMove(read), lambda move: self._play(board.game, move))

    def _after(self, game: Game) -> list[Choice]:
        series, rematch = self._session.series, self._session.rematches.get(game.id)
        if series is None or game.state["outcome"]["ending"] == "left":
            return []
        goes_on = (match := self._session.match) and not match["ending"]
        if series["latest"]["game"] != game.id:
            latest = partial(self._host.open_game, series["latest"]["game"])
            return [Choice("m", _("Next set") if goes_on else _("Latest game"), latest)]
        if goes_on:
            give_up = Choice("G", _("Give up the match"), partial(self._give_up, game))
            return [self._choice("m", _("Next set"), "next_set", game), give_up]
        if game.at_leisure:
            return [Choice("m", _("Rematch"), lambda: self._host.spawn(self._challenge(game)))]
        if rematch is None:
            return []
        if rematch["state"] == "asked" and rematch["by_me"]:
            return [self._choice("w", _("Withdraw"), "withdraw_rematch", game)]
        if rematch["state"] == "asked":
            return [
                self._choice("m", _("Rematch"), "answer_rematch", game, accept=True),
                self._choice("d", _("Decline"), "answer_rematch", game, accept=False),
            ]
        askable = self._session.connection.now_ms() < (rematch["askable_until"] or 0)
        return [self._choice("m", _("Rematch"), "ask_rematch", game)] if askable else []

    async def _challenge(self, game: Game) -> None:
        try:
            following = await asyncio.to_thread(self._session.site.rematch, game.id)
        except RefusedError as refusal:
            self._host.say(words.refusal_text(refusal.code))
        else:
            if self._session.selected == game.id:
                self._host.open_game(following["id"])

"""Plays a peer's verified action, through the same game actions as everybody's."""

from datetime import datetime
from typing import Any

from django.db import transaction

from games import actions as games
from games.actions import GAMES_A_MINUTE, finish_if_overdue, lock_game
from games.models import Game
from live.limits import spend
from live.refusals import RefusedError
from mesh.actions import outbox
from mesh.actions.accounts import Contact, remember
from mesh.lrgp import machine
from mesh.lrgp.envelope import Envelope
from mesh.lrgp.machine import Action, Command, RejectedError, Stage, State
from mesh.models import Account, Nonce, Note, Session
from mesh.text import printable
from players.actions import find_mesh_player, lock_players

MOST_NOTES = 32
# Keys cost nothing, so a limit for each sender alone would not bound what is stored.
FROM_STRANGERS_A_DAY = 256
# Those of refused actions, for one member.
MOST_SPENT_NONCES = 4096


@transaction.atomic
def take_action(*, account: Account, sender: Contact, envelope: Envelope, now: datetime) -> None:
    """The game and the command must be known ones."""
    arrival = _Arrival(account, sender, envelope, now)
    if Nonce.objects.filter(**arrival.nonce).exists():
        return
    session = Session.objects.filter(account=account, key=envelope.session).first()
    if session is None:
        if envelope.command == Command.CHALLENGE:
            arrival.challenge()
    elif (session.peer_address, session.game.rules_key) == (sender.address, envelope.app):
        lock_players(*session.game.player_ids)
        game = lock_game(session.pk)
        finish_if_overdue(game, now)
        session.refresh_from_db()
        arrival.within(session, game)


class _Arrival:
    def __init__(
        self, account: Account, sender: Contact, envelope: Envelope, now: datetime
    ) -> None:
        self.account, self.sender, self.envelope, self.now = account, sender, envelope, now
        self.nonce = {
            "account": account,
            "session_key": envelope.session,
            "value": envelope.nonce.hex(),
        }

    def challenge(self) -> None:
        try:
            with transaction.atomic():
                self._open_session()
        except RejectedError as error:
            self._spend_nonce()
            self._answer(error)
        except RefusedError as refusal:
            # In silence, as rettui does: an answer would tell a stranger about the member.
            self._spend_nonce()
            if refusal.code.startswith("too_many"):
                self._note(Note.Kind.TOO_MANY, None)

    def _open_session(self) -> None:
        # Withdrawing each one would otherwise let a peer challenge without end.
        key = f"challenges:{self.sender.address}:{self.account.pk}"
        spend(key, limit=GAMES_A_MINUTE, window_s=60, code="too_many_sent")
        if not Session.objects.played(self.account.pk, self.sender.address).exists():
            key = f"strangers:{self.account.pk}"
            spend(key, limit=FROM_STRANGERS_A_DAY, window_s=24 * 60 * 60, code="too_many_sent")
        peer = find_mesh_player(address=self.sender.address)
        lock_players(peer.pk, self.account.pk)
        if not Account.objects.filter(pk=self.account.pk, enabled=True).exists():
            raise RefusedError("mesh_off")
        remember(contact=self.sender, now=self.now)
        game = games.challenge(
            player_id=peer.pk,
            opponent_id=self.account.pk,
            rules_key=self.envelope.app,
            time_control=None,
            now=self.now,
        )
        Session.objects.create(
            game=game,
            account=self.account,
            key=self.envelope.session,
            peer_address=self.sender.address,
            seat=1,
        )
        # Last, so that only a challenge that would have been taken gets an answer.
        machine.require_empty(self.envelope.payload)
        Nonce.objects.create(**self.nonce, applied=True)

    def within(self, session: Session, game: Game) -> None:
        command = self.envelope.command
        if session.stage == Stage.EXPIRED:
            if command not in (Command.ERROR, Command.CHALLENGE):
                self._answer(RejectedError("The session has expired", "session_expired"))
        elif command == Command.CHALLENGE:
            self._spend_nonce()
        elif command == Command.ERROR:
            self._spend_nonce()
            self._note_their_error(session)
        else:
            try:
                with transaction.atomic():
                    self._play(session, game)
            except RejectedError as error:
                self._spend_nonce()
                self._answer(error)
                self._note(Note.Kind.WE_REFUSED, session, command=command, code=error.code)

    def _play(self, session: Session, game: Game) -> None:
        action, seat = Action(self.envelope.command, self.envelope.payload), session.peer_seat
        after = machine.apply(session.state_in(game), seat, action)
        # First, so that the outbox does not take the game's change for the member's.
        session.record(after)
        outbox.catch_up_with_peer(session=session, command=action.command)
        who = {"game_id": game.pk, "player_id": game.player_ids[seat], "now": self.now}
        try:
            _perform(action.command, after, who, by_challenger=seat == game.challenger)
        except RefusedError as refusal:
            raise RejectedError("The game cannot go on here") from refusal
        Nonce.objects.create(**self.nonce, applied=True)

    def _spend_nonce(self) -> None:
        Nonce.objects.create(**self.nonce)
        _keep_newest(Nonce.objects.filter(account=self.account, applied=False), MOST_SPENT_NONCES)

    def _answer(self, error: RejectedError) -> None:
        outbox.answer_with_error(
            account=self.account,
            sender=self.sender.address,
            refused=self.envelope,
            error=error,
            now=self.now,
        )

    def _note_their_error(self, session: Session) -> None:
        report = self.envelope.payload
        if machine.is_error_report(report):
            self._note(
                Note.Kind.THEY_REFUSED,
                session,
                command=report["ref"] if report["ref"] in machine.COMMANDS else "",
                code=printable(report["code"], 32),
                said=printable(report["msg"], 120),
            )

    def _note(self, kind: str, session: Session | None, **details: str) -> None:
        Note.objects.create(
            account=self.account,
            session=session,
            sender=self.sender.address,
            kind=kind,
            rules_key=self.envelope.app,
            noted_at=self.now,
            **details,
        )
        # Apart, so that strangers' challenges cannot push out the notes of a game.
        _keep_newest(Note.objects.filter(account=self.account, kind=kind), MOST_NOTES)


def _perform(command: str, after: State, who: dict[str, Any], *, by_challenger: bool) -> None:
    if command == Command.ACCEPT:
        games.answer_challenge(**who, accept=True, starter=after.starter)
    elif command == Command.DECLINE and by_challenger:
        games.withdraw_challenge(**who)
    elif command == Command.DECLINE:
        games.answer_challenge(**who, accept=False)
    elif command == Command.MOVE:
        games.play_move(**who, ply=len(after.moves) - 1, move=after.moves[-1])
    elif command == Command.RESIGN:
        games.resign(**who)
    elif command == Command.DRAW_OFFER:
        (games.claim_draw if after.stage == Stage.COMPLETED else games.offer_draw)(**who)
    else:
        games.answer_draw(**who, accept=command == Command.DRAW_ACCEPT)


def _keep_newest(rows: Any, count: int) -> None:
    if too_old := rows.order_by("-pk").values_list("pk", flat=True)[count : count + 1]:
        rows.filter(pk__lte=too_old[0]).delete()

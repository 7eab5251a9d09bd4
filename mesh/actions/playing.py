"""Plays a peer's verified action, through the same game actions as everybody's."""

from datetime import datetime
from typing import Any

from django.db import transaction

from games import actions as games
from games.actions import GAMES_A_MINUTE, finish_if_overdue, lock_game
from games.models import Game
from live.limits import spend
from live.refusals import Refusal, RefusedError
from mesh.actions import crossings, outbox
from mesh.actions.accounts import Contact, remember
from mesh.lrgp import machine
from mesh.lrgp.envelope import Envelope
from mesh.lrgp.machine import Action, Command, RejectedError, SessionStage, State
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
        spend(key, limit=GAMES_A_MINUTE, window_s=60, code=Refusal.TOO_MANY_SENT)
        if not Session.objects.played(self.account.pk, self.sender.address).exists():
            key = f"strangers:{self.account.pk}"
            spend(
                key, limit=FROM_STRANGERS_A_DAY, window_s=24 * 60 * 60, code=Refusal.TOO_MANY_SENT
            )
        peer = find_mesh_player(address=self.sender.address)
        lock_players(peer.pk, self.account.pk)
        if not Account.objects.filter(pk=self.account.pk, enabled=True).exists():
            raise RefusedError(Refusal.MESH_OFF)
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
        if self.envelope.command not in (Command.ERROR, Command.CHALLENGE):
            self._judge(session, game, Action(self.envelope.command, self.envelope.payload))
        elif session.stage != SessionStage.EXPIRED:
            self._spend_nonce()
            if self.envelope.command == Command.ERROR:
                self._take_error(session, game)

    def _judge(self, session: Session, game: Game, action: Action) -> None:
        before, taken = session.state_in(game), False
        # Then whatever comes may have been sent before our ending reached them.
        crossed = bool(game.ending) and not session.peer_has_ended
        if session.stage == SessionStage.EXPIRED:
            self._answer(RejectedError("The session has expired", "session_expired"))
        else:
            try:
                self._play(session, game, action)
                taken = True
            except RejectedError as error:
                self._spend_nonce()
                self._answer(error)
                if not crossed:
                    self._note(
                        Note.Kind.WE_REFUSED, session, command=action.command, code=error.code
                    )
        crossings.learn_from(session=session, game=game, before=before, action=action, taken=taken)

    @transaction.atomic
    def _play(self, session: Session, game: Game, action: Action) -> None:
        Nonce.objects.create(**self.nonce, applied=True)
        if crossings.take_crossed(session=session, game=game, action=action, now=self.now):
            return
        seat = session.peer_seat
        after = machine.apply(session.state_in(game), seat, action)
        # First, so that the outbox does not take the game's change for the member's.
        session.record(after)
        outbox.catch_up_with_peer(session=session, command=action.command)
        who = {"game_id": game.pk, "player_id": game.player_ids[seat], "now": self.now}
        try:
            _perform(action.command, after, who, by_challenger=seat == game.challenger)
        except RefusedError as refusal:
            raise RejectedError("The game cannot go on here") from refusal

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

    def _take_error(self, session: Session, game: Game) -> None:
        report = self.envelope.payload
        if not machine.is_error_report(report):
            return
        code, said = printable(report["code"], 32), printable(report["msg"], 120)
        ref = report["ref"] if report["ref"] in machine.COMMANDS else ""
        if crossings.take_error(session=session, game=game, code=code, refused=ref, now=self.now):
            self._note(Note.Kind.THEY_REFUSED, session, command=ref, code=code, said=said)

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
        (games.claim_draw if after.stage == SessionStage.COMPLETED else games.offer_draw)(**who)
    else:
        games.answer_draw(**who, accept=command == Command.DRAW_ACCEPT)


def _keep_newest(rows: Any, count: int) -> None:
    if too_old := rows.order_by("-pk").values_list("pk", flat=True)[count : count + 1]:
        rows.filter(pk__lte=too_old[0]).delete()

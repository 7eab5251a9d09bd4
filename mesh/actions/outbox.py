"""Turns what members do into messages, and keeps those in order until they have gone."""

import secrets
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.actions import lock_game
from games.models import Game
from games.rules.protocol import Seat, other
from live.hub import hub
from live.refusals import Refusal, RefusedError
from mesh.feeds import DELIVERY, standing_note
from mesh.lrgp import machine
from mesh.lrgp.envelope import NONCE_BYTES, Envelope, decode, encode
from mesh.lrgp.machine import Action, Command, RejectedError, SessionStage, State
from mesh.models import Account, Note, Outgoing, OutgoingQuerySet, Session

Status = Outgoing.Status

# To one peer at a time, so that a stream of bad moves cannot make us flood the mesh.
MOST_ERRORS = 4
# What a peer must have had from us in order to send each of these.
_ANSWERED: dict[str, tuple[str, ...]] = {
    Command.ACCEPT: (Command.CHALLENGE,),
    Command.MOVE: (Command.CHALLENGE, Command.ACCEPT, Command.MOVE),
    Command.DRAW_ACCEPT: (Command.DRAW_OFFER,),
    Command.DRAW_DECLINE: (Command.DRAW_OFFER,),
}


def tell_peer(*, game: Game) -> None:
    """Call in the transaction that changes a game, whoever changed it."""
    if not game.over_mesh:
        return
    now = timezone.now()
    session = Session.objects.filter(game=game).select_related("account").first()
    if session is None:
        _open_session(game, now)
        return
    state = session.state_in(game)
    if game.ending == Game.Ending.EXPIRED:
        _actions_of(session).unsent().delete()
        state = replace(state, stage=SessionStage.EXPIRED)
    while action := _untold(state, session.own_seat, game):
        state = machine.apply(state, session.own_seat, action)
        queue(session, game, action, now)
    session.record(state)


def _open_session(game: Game, now: datetime) -> None:
    seat: Seat = 1 if game.challenger else 0
    challenger, peer = game.player_at(seat), game.player_at(other(seat))
    if challenger.is_mesh:
        return  # the inbox opens it, with the key that the peer chose
    key, address = secrets.token_hex(8), peer.mesh_address
    session = Session.objects.create(
        game=game, account_id=challenger.pk, key=key, peer_address=address, seat=seat
    )
    queue(session, game, Action(Command.CHALLENGE), now)


def _untold(state: State, seat: Seat, game: Game) -> Action | None:
    """The next action that brings LRGP's state nearer to the game's."""
    if state.stage == SessionStage.PENDING:
        if game.started_at:
            return machine.accepting(state, state.starter)
        return Action(Command.DECLINE) if game.ending else None
    if state.stage != SessionStage.ACTIVE:
        return None
    if len(game.moves) > len(state.moves):
        return machine.moving(state, seat, game.moves[len(state.moves)])
    if game.ending == Game.Ending.DRAW_AGREED:
        return Action(Command.DRAW_ACCEPT)
    if game.ending == Game.Ending.DRAW_CLAIMED:
        return machine.claiming(state, game.reason)
    if game.ending:
        return Action(Command.RESIGN)  # LRGP has no other way to stop a game
    if game.draw_offer_open == (state.offered_by is None):
        return Action(Command.DRAW_OFFER if game.draw_offer_open else Command.DRAW_DECLINE)
    return None


def queue(session: Session, game: Game, action: Action, now: datetime) -> None:
    # What failed earlier would hold this one up, and a banned member cannot send it again.
    requeue(_actions_of(session), now)
    _superseded_by(
        action.command, _actions_of(session).exclude(status__in=Outgoing.UNSENT)
    ).delete()
    if action.command == Command.DRAW_OFFER:
        session.offer_plies.append(len(game.moves))
        session.save(update_fields=["offer_plies"])
    by_challenger = session.seat == game.challenger
    Outgoing.objects.create(
        account=session.account,
        session=session,
        recipient=session.peer_address,
        command=action.command,
        envelope=_sealed(game.rules_key, session.key, action),
        text=machine.fallback_text(game.rules_key, action, by_challenger=by_challenger),
        queued_at=now,
    )
    hub.touch(DELIVERY, [game.pk])


def _sealed(app: str, key: str, action: Action) -> bytes:
    nonce = secrets.token_bytes(NONCE_BYTES)
    return encode(Envelope(app, str(action.command), key, action.payload, nonce))


def answer_with_error(
    *, account: Account, sender: str, refused: Envelope, error: RejectedError, now: datetime
) -> None:
    errors = Outgoing.objects.filter(account=account, recipient=sender, command=Command.ERROR)
    if errors.count() < MOST_ERRORS:
        Outgoing.objects.create(
            account=account,
            recipient=sender,
            command=Command.ERROR,
            envelope=_sealed(refused.app, refused.session, error.answer_to(refused.command)),
            text=machine.ERROR_TEXT,
            queued_at=now,
        )


def catch_up_with_peer(*, session: Session, command: str) -> None:
    """A peer's action shows what reached them, even if its proof never reached us."""
    ours = _actions_of(session)
    answered = ours.filter(command__in=_ANSWERED.get(command, ())).order_by("pk").last()
    if answered and _is_stuck_offer(answered):
        answered.delete()  # they answer an older one, and have had nothing since
    elif answered:
        ours.filter(pk__lt=answered.pk).delete()
        ours.filter(pk=answered.pk).update(status=Status.DELIVERED, failure="")
        Session.objects.filter(pk=session.pk).update(left_bytes=0)
    # A move clears an offer, and after the end they would refuse anything.
    if command == Command.MOVE or session.stage not in machine.UNFINISHED:
        ours.unsent().delete()


def _is_stuck_offer(message: Outgoing) -> bool:
    earlier = Outgoing.objects.unsent().filter(session=message.session_id, pk__lt=message.pk)
    return message.command == Command.DRAW_OFFER and earlier.exists()


def next_to_send() -> list[Outgoing]:
    """Of each session, the oldest that has not gone, unless it has failed."""
    earlier = Outgoing.objects.unsent().filter(session=OuterRef("session"), pk__lt=OuterRef("pk"))
    due = Outgoing.objects.filter(~Exists(earlier), status=Status.SENDING)
    return list(due.select_related("account", "session").order_by("pk"))


def knows_us(message: Outgoing) -> bool:
    """Whether the recipient has played this member, and so has their key."""
    return Session.objects.played(message.account_id, message.recipient).exists()


@transaction.atomic
def settle(*, message: Outgoing, status: str, failure: str = "", left_bytes: int = 0) -> None:
    """Records how sending ended. The row may have been answered or dropped meanwhile."""
    row = Outgoing.objects.filter(pk=message.pk, status=Status.SENDING)
    if message.session_id is None:
        row.delete()
        return
    lock_game(message.session_id)
    if row.update(status=status, failure=failure) and status != Status.FAILED:
        Session.objects.filter(pk=message.session_id).update(left_bytes=left_bytes)
        earlier = Outgoing.objects.filter(session=message.session_id, pk__lt=message.pk)
        _superseded_by(message.command, earlier).delete()


def _superseded_by(command: str, gone: OutgoingQuerySet) -> OutgoingQuerySet:
    """The newest move outlasts a draw offer, since the peer may yet refuse it."""
    return gone.exclude(command=Command.MOVE) if command == Command.DRAW_OFFER else gone


def requeue(messages: OutgoingQuerySet, now: datetime) -> int:
    failed = messages.filter(status=Status.FAILED)
    return failed.update(status=Status.SENDING, failure="", queued_at=now)


@transaction.atomic
def send_again(*, game_id: str, player_id: int, now: datetime) -> None:
    """A failed envelope goes exactly as it was. One that the peer refused needs a new nonce."""
    game = lock_game(game_id)
    session = Session.objects.filter(game=game, account=player_id).first()
    if session is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    if not requeue(_actions_of(session), now):
        note, sent = standing_note(game), _actions_of(session).order_by("-pk")
        last = next((message for message in sent if note and note.refuses(message)), None)
        if last is None:
            raise RefusedError(Refusal.NOTHING_TO_SEND)
        was = decode(bytes(last.envelope))
        queue(session, game, Action(was.command, was.payload), now)
        Note.objects.filter(session=session).update(session=None)
        if not session.peer_has_ended:
            session.record_peer_end(None)
    hub.touch(DELIVERY, [game.pk])


def last_command(session: Session) -> str | None:
    return _actions_of(session).order_by("pk").values_list("command", flat=True).last()


def _actions_of(session: Session) -> OutgoingQuerySet:
    return Outgoing.objects.filter(session=session)

"""How a mesh game's messages are faring, for its member alone."""

from collections.abc import Collection

from django.utils import timezone

from games.models import Game
from live.feeds import Feed
from live.wire import Message
from mesh.models import Gateway, Incoming, Note, Outgoing, Session
from players.rows import either_blocks


def standing_note(game: Game) -> Note | None:
    """The newest, unless the game has gone on since."""
    since = max(game.last_action_at, game.ended_at or game.created_at)
    return Note.objects.filter(session=game.pk, noted_at__gte=since).order_by("pk").last()


def _deliveries(game_ids: Collection[str]) -> dict[str, Message]:
    now = timezone.now()
    gateway = Gateway.recent(now)
    running = gateway is not None and gateway.is_running(now)
    sessions = Session.objects.filter(pk__in=game_ids).select_related("game")
    return {session.pk: {**_delivery(session), "gateway": running} for session in sessions}


def _delivery(session: Session) -> Message:
    game = session.game
    messages = list(Outgoing.objects.filter(session=session).order_by("pk"))
    failed = [message for message in messages if message.status == Outgoing.Status.FAILED]
    last = next(iter(failed or messages[-1:]), None)
    note = standing_note(game)
    held = Incoming.objects.filter(account=session.account_id, held=True)
    return {
        "type": "mesh",
        "game": game.pk,
        "last": last and {"command": last.command, "status": last.status, "failure": last.failure},
        "note": note
        and {
            "id": note.pk,
            "kind": note.kind,
            "code": note.code,
            "said": note.said,
            "can_resend": any(map(note.refuses, messages)),
        },
        "differs": session.differing_end(game),
        "unverified": held.filter(sender=session.peer_address).exists(),
        "blocked": either_blocks(*game.player_ids),
    }


DELIVERY = Feed("mesh", _deliveries, about="game")

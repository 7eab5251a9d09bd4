"""The gateway's place in the database, and what it clears away."""

from datetime import datetime

from django.db import transaction

from games.actions import finish_if_overdue, lock_game
from games.models import Game
from games.rules.mesh import lifetime
from mesh.actions.purging import purge_unplayed
from mesh.models import KEPT_FOR, Account, Gateway, Incoming, Note, Outgoing
from players.models import Player


@transaction.atomic
def take_gateway(*, holder: str, has_node: bool, now: datetime) -> bool:
    """Two gateways would each answer for every address."""
    facts = {"holder": holder, "stamped_at": now, "has_node": has_node}
    gateway, created = Gateway.objects.select_for_update().get_or_create(pk=1, defaults=facts)
    return created or (not gateway.is_running(now) and bool(Gateway.objects.update(**facts)))


def stamp_gateway(*, holder: str, now: datetime) -> bool:
    """False if another has taken over."""
    return bool(Gateway.objects.filter(holder=holder).update(stamped_at=now))


def leave_gateway(*, holder: str) -> None:
    Gateway.objects.filter(holder=holder).update(holder="")


def expire_games(*, now: datetime) -> None:
    """Servers do this too, but may not have come to it: an expired game's messages must not go."""
    overdue = Game.objects.filter(over_mesh=True, deadline_at__lte=now)
    for game_id in list(overdue.values_list("pk", flat=True)):
        with transaction.atomic():
            finish_if_overdue(lock_game(game_id), now)


def tidy(*, now: datetime) -> None:
    # A message waits for its key no longer than a challenge waits for its answer.
    Incoming.objects.filter(held=True, arrived_at__lt=now - lifetime("", begun=False)).delete()
    Note.objects.filter(noted_at__lt=now - KEPT_FOR).delete()
    Outgoing.objects.unsent().filter(session__game__ended_at__lt=now - KEPT_FOR).delete()
    purge_unplayed(now=now)
    deleted = Account.objects.filter(player__kind=Player.Kind.DELETED).exclude(private_key="")
    deleted.exclude(pk__in=Account.objects.served().values("pk")).update(private_key="")

"""Keys cost nothing, so what strangers leave behind must not be kept for good."""

from datetime import datetime
from typing import Any, TypeVar

from django.db import models, transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game
from mesh.models import KEPT_FOR, Nonce, Session
from players.actions import lock_players
from players.models import Player

# The site's own writes wait for each batch on SQLite.
BATCH = 200

Rows = TypeVar("Rows", bound=QuerySet[Any])


def purge_unplayed(*, now: datetime) -> None:
    """Deletes old challenges that never became games, then the peers that nothing refers to."""
    unplayed = Game.objects.filter(
        over_mesh=True, status=Game.Status.FINISHED, started_at=None, ended_at__lt=now - KEPT_FOR
    )
    # Reads first: on SQLite even a write that changes nothing holds up the site's.
    if game_ids := _batch_of(_unprotected(unplayed)):
        _delete_games(game_ids)
    peers = Player.objects.filter(
        kind=Player.Kind.MESH, created_at__lt=now - KEPT_FOR, blocked_by=None, muted_by=None
    )
    forgotten = _unprotected(peers.exclude(banned_until__gt=now))
    if player_ids := _batch_of(forgotten):
        with transaction.atomic():
            # Checked again under the locks: a member may have challenged or blocked one meanwhile.
            forgotten.filter(pk__in=lock_players(*player_ids)).delete()


@transaction.atomic
def _delete_games(game_ids: list[str]) -> None:
    for account, key in Session.objects.filter(pk__in=game_ids).values_list("account", "key"):
        Nonce.objects.filter(account=account, session_key=key).delete()
    Game.objects.filter(pk__in=game_ids).delete()


def _batch_of(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.values_list("pk", flat=True)[:BATCH])


def _unprotected(rows: Rows) -> Rows:
    """Those that no game, result or report needs, whichever app it belongs to."""
    for link in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.on_delete is models.PROTECT:
            needing = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            rows = rows.filter(~Exists(needing))
    return rows

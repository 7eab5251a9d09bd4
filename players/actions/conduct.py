"""Blocks and bans."""

from datetime import datetime

from django.db import transaction

from live.hub import hub
from live.refusals import Refusal, RefusedError
from players import hooks
from players.actions.locking import lock_player, lock_players
from players.feeds import ME
from players.models import FOR_GOOD, BanReason, Block, Player


@transaction.atomic
def block(*, player_id: int, other_id: int, now: datetime) -> None:
    """A game that the two are playing goes on; they get no other."""
    if len(lock_players(player_id, other_id)) != 2:
        raise RefusedError(Refusal.CANNOT_BLOCK)
    Block.objects.get_or_create(blocker_id=player_id, blocked_id=other_id)
    hooks.blocked(one_id=player_id, another_id=other_id, now=now)


def unblock(*, player_id: int, other_id: int) -> None:
    Block.objects.filter(blocker=player_id, blocked=other_id).delete()


@transaction.atomic
def ban(*, player_id: int, reason: BanReason, until: datetime | None, now: datetime) -> None:
    player = lock_player(player_id)
    player.banned_until, player.ban_reason = until or FOR_GOOD, reason
    player.save(update_fields=["banned_until", "ban_reason"])
    hooks.banned(player_id=player_id, now=now)
    hub.touch(ME, [player_id])


@transaction.atomic
def lift_ban(*, player_id: int) -> None:
    Player.objects.filter(pk=player_id).update(banned_until=None, ban_reason=None)
    hub.touch(ME, [player_id])

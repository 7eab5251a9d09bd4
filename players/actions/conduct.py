"""Blocks and bans."""

from datetime import datetime

from django.db import transaction

from live.hub import hub
from live.refusals import RefusedError
from players.actions.locking import lock_player, lock_players
from players.feeds import ME
from players.models import FOR_GOOD, BanReason, Block, Player
from players.signals import player_removed, players_blocked


@transaction.atomic
def block(*, player_id: int, other_id: int, now: datetime) -> None:
    """A game that the two are playing goes on; they get no other."""
    if len(lock_players(player_id, other_id)) != 2:
        raise RefusedError("cannot_block")
    Block.objects.get_or_create(blocker_id=player_id, blocked_id=other_id)
    players_blocked.send(Player, player_ids=[player_id, other_id], now=now)


def unblock(*, player_id: int, other_id: int) -> None:
    Block.objects.filter(blocker=player_id, blocked=other_id).delete()


@transaction.atomic
def ban(*, player_id: int, reason: BanReason, until: datetime | None, now: datetime) -> None:
    player = lock_player(player_id)
    player.banned_until, player.ban_reason = until or FOR_GOOD, reason
    player.save(update_fields=["banned_until", "ban_reason"])
    player_removed.send(Player, player=player, now=now)
    hub.touch(ME, [player_id])


@transaction.atomic
def lift_ban(*, player_id: int) -> None:
    Player.objects.filter(pk=player_id).update(banned_until=None, ban_reason=None)
    hub.touch(ME, [player_id])

"""Passwords arrive hashed: hashing is slow, and must not happen under a lock."""

from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import F, Q

from live.hub import hub
from live.refusals import RefusedError
from players import names
from players.actions.locking import lock_player, lock_players, require_may_play
from players.feeds import ME
from players.models import Block, Player
from players.signals import guest_signed_in, player_removed, player_renamed


@transaction.atomic
def sign_up(*, guest_id: int | None, name: str, password_hash: str, now: datetime) -> Player:
    """A guest becomes the member, so their games, seats and sockets stay theirs."""
    player = Player(kind=Player.Kind.GUEST) if guest_id is None else lock_player(guest_id)
    if player.kind != Player.Kind.GUEST:
        raise RefusedError("already_signed_in")
    require_may_play(player, now=now)
    player.kind, player.password = Player.Kind.MEMBER, password_hash
    _give_name(player, name, now)
    return player


@transaction.atomic
def rename(*, player_id: int, name: str, now: datetime) -> None:
    _give_name(_lock_member(player_id), name, now)


@transaction.atomic
def set_password(*, player_id: int, password_hash: str) -> Player:
    """Django ends every session that was begun with the old one."""
    player = _lock_member(player_id)
    player.password = password_hash
    player.save(update_fields=["password"])
    recheck_sockets(player_id=player_id)
    return player


def recheck_sockets(*, player_id: int) -> None:
    """Closes this player's sockets. Those whose session still holds come straight back."""
    Player.objects.filter(pk=player_id).update(socket_epoch=F("socket_epoch") + 1)
    hub.touch(ME, [player_id])


@transaction.atomic
def merge_guest(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Hands a guest's games to the member that they turn out to be."""
    players = lock_players(guest_id, member_id)
    guest, member = players.get(guest_id), players[member_id]
    if guest is None or guest.kind != Player.Kind.GUEST:
        return
    require_may_play(guest, now=now)
    require_may_play(member, now=now)
    member.online = member.online or guest.online
    member.save(update_fields=["online"])
    others = Player.objects.exclude(pk=member_id)
    Block.objects.bulk_create(
        [Block(blocker=member, blocked=p) for p in others.filter(blocked_by__blocker=guest)]
        + [Block(blocker=p, blocked=member) for p in others.filter(blocks__blocked=guest)],
        ignore_conflicts=True,
    )
    guest_signed_in.send(Player, guest=guest, member=member, now=now)
    recheck_sockets(player_id=guest_id)


@transaction.atomic
def delete_account(*, player_id: int, now: datetime) -> None:
    """The row stays, with nothing of the person in it, so that opponents keep their games."""
    player = _lock_member(player_id)
    player.kind, player.name = Player.Kind.DELETED, ""
    held = names.tombstone(player.username) if player.is_banned(now) else "deleted:"
    player.username, player.password = f"{held}{player.pk}", make_password(None)
    player.is_staff = player.is_superuser = False
    player.last_login = None
    player.save()
    player.groups.clear()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    player_removed.send(Player, player=player, now=now)
    recheck_sockets(player_id=player_id)


def _lock_member(player_id: int) -> Player:
    player = lock_player(player_id)
    if not player.is_member:
        raise RefusedError("not_a_member")
    return player


def _give_name(player: Player, name: str, now: datetime) -> None:
    player.name, player.username = names.tidy(name), names.fold(name)
    try:
        player.save()
    except IntegrityError:
        raise RefusedError("name_taken") from None
    player_renamed.send(Player, player=player, now=now)
    hub.touch(ME, [player.pk])

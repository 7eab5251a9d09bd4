"""Passwords arrive hashed: hashing is slow, and must not happen under a lock."""

from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import F, Q

from hosting.current import host
from live.hub import hub
from live.refusals import Refusal, RefusedError
from players import hooks, names
from players.actions.locking import lock_player, lock_players, require_may_play
from players.feeds import ME
from players.models import Block, Player


def require_sign_up_on() -> None:
    if not host().sign_up:
        raise RefusedError(Refusal.SIGN_UP_OFF)


@transaction.atomic
def sign_up(*, guest_id: int | None, name: str, password_hash: str, now: datetime) -> Player:
    """A guest or a pupil becomes the member, so their games, seats and sockets stay theirs."""
    require_sign_up_on()
    player = Player(kind=Player.Kind.GUEST) if guest_id is None else lock_player(guest_id)
    if player.is_pupil:
        hooks.before_sign_up(player_id=player.pk)
    elif player.kind != Player.Kind.GUEST:
        raise RefusedError(Refusal.ALREADY_SIGNED_IN)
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


def merge_guest(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Hands a guest's games to the member that they turn out to be."""
    _hand_over(guest_id, member_id, now)
    # Apart, since ending games after the handover's steps would take locks out of order.
    with transaction.atomic():
        if lock_player(member_id).is_banned(now):
            hooks.banned(player_id=member_id, now=now)


@transaction.atomic
def _hand_over(guest_id: int, member_id: int, now: datetime) -> None:
    players = lock_players(guest_id, member_id)
    guest, member = players.get(guest_id), players[member_id]
    if guest is None or guest.kind != Player.Kind.GUEST:
        return
    if not member.is_member:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    # Signing in must not shorten a guest's ban.
    if (guest.banned_until or now) > (member.banned_until or now):
        require_may_play(guest, now=now)
    hooks.before_merge(guest_id=guest_id, member_id=member_id)
    member.online = member.online or guest.online
    member.save(update_fields=["online"])
    others = Player.objects.exclude(pk=member_id)
    Block.objects.bulk_create(
        [Block(blocker=member, blocked=p) for p in others.filter(blocked_by__blocker=guest)]
        + [Block(blocker=p, blocked=member) for p in others.filter(blocks__blocked=guest)],
        ignore_conflicts=True,
    )
    hooks.guest_merged(guest_id=guest_id, member_id=member_id, now=now)
    recheck_sockets(player_id=guest_id)


@transaction.atomic
def delete_account(*, player_id: int, now: datetime) -> None:
    if Player.objects.filter(pk=player_id, is_superuser=True).exists():
        # All of them, or the last two could each count on the other.
        lock_players(*Player.objects.filter(is_superuser=True).values_list("pk", flat=True))
    player = _lock_member(player_id)
    if is_last_administrator(player, now):
        raise RefusedError(Refusal.LAST_ADMINISTRATOR)
    hooks.before_deletion(player_id=player_id)
    erase_player(player, now=now)


def erase_player(player: Player, *, now: datetime) -> None:
    """The row stays, with nothing of the person in it, so that opponents keep their games."""
    player.kind, player.name = Player.Kind.DELETED, ""
    held = names.tombstone(player.username) if player.is_banned(now) else "deleted:"
    player.password = make_password(None)
    player.is_staff = player.is_superuser = False
    player.last_login = None
    player.save()
    player.groups.clear()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    hooks.account_deleted(player_id=player.pk, now=now)
    _store_username(player, f"{held}{player.pk}")
    recheck_sockets(player_id=player.pk)


def is_last_administrator(player: Player, now: datetime) -> bool:
    """One who is banned, or has no password, could not take over."""
    if not player.is_superuser:
        return False
    others = Player.objects.filter(is_superuser=True, is_staff=True).exclude(pk=player.pk)
    return not any(each.has_usable_password() and not each.is_banned(now) for each in others)


def _lock_member(player_id: int) -> Player:
    player = lock_player(player_id)
    if not player.is_member:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    return player


def _give_name(player: Player, name: str, now: datetime) -> None:
    player.name = names.tidy(name)
    if player.pk is None:
        player.username = names.fold(name)
    try:
        player.save()
        hooks.renamed(player_id=player.pk, now=now)
        _store_username(player, names.fold(name))
    except IntegrityError:
        raise RefusedError(Refusal.NAME_TAKEN) from None
    hub.touch(ME, [player.pk])


def _store_username(player: Player, username: str) -> None:
    """After their games' locks: a changed unique column holds up the commit of a game's end."""
    player.username = username
    player.save(update_fields=["username"])

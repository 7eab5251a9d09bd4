"""Members' addresses, and the peers that they meet."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F

from games.actions import end_mesh_challenges_of
from live.refusals import Refusal, RefusedError
from mesh.actions.outbox import requeue
from mesh.models import Account, Incoming, Note, Outgoing, Peer
from mesh.text import printable
from players import names
from players.actions import find_mesh_player, lock_player, name_mesh_player, require_may_play
from players.hooks import before_mesh
from players.models import MESH_PREFIX, Player


@dataclass(frozen=True)
class Contact:
    """What an address has announced."""

    address: str
    public_key: str
    name: str = ""
    stamp_cost: int = 0


@transaction.atomic
def turn_on(*, player_id: int, now: datetime) -> None:
    player = lock_player(player_id)
    if not (player.is_member or player.is_pupil):
        raise RefusedError(Refusal.NOT_A_MEMBER)
    before_mesh(player_id=player_id)
    require_may_play(player, now=now)
    Account.objects.update_or_create(player=player, defaults={"enabled": True})
    announce_name(player_id=player_id, now=now)


@transaction.atomic
def turn_off(*, player_id: int, now: datetime) -> None:
    """Challenges end, games under way go on, and the address stays the member's."""
    lock_player(player_id)
    Account.objects.filter(pk=player_id).update(enabled=False)
    end_mesh_challenges_of(player_id=player_id, now=now)


def set_delivery(*, player_id: int, resends: bool, route: str | None = None) -> None:
    Account.objects.filter(pk=player_id).update(resends=resends, route=route or F("route"))


def announce_name(*, player_id: int, now: datetime) -> None:
    Account.objects.filter(pk=player_id).update(announce_wanted=True)


def hide_name(*, player_id: int, now: datetime) -> None:
    """Of a banned mesh player."""
    if Player.objects.filter(pk=player_id, kind=Player.Kind.MESH).exists():
        name_mesh_player(player_id=player_id, name="", now=now)


def mark_announced(*, address: str) -> None:
    Account.objects.filter(address=address).update(announce_wanted=False)


def give_key(*, player_id: int, address: str, private_key: str) -> None:
    keyless = Account.objects.filter(pk=player_id, address=None)
    keyless.update(address=address, private_key=private_key)


def close_account(*, player_id: int, now: datetime) -> None:
    """The key stays until the last resignation has gone, which nobody is left to send again."""
    Account.objects.filter(pk=player_id).update(enabled=False, resends=True)
    Note.objects.filter(account=player_id).delete()
    Incoming.objects.filter(account=player_id).delete()


def player_at(*, address: str, player_id: int) -> Player:
    """Whom a member means by an address. Members of this site play without the mesh."""
    if account := Account.objects.filter(address=address).select_related("player").first():
        if account.pk == player_id:
            raise RefusedError(Refusal.OWN_ADDRESS)
        if not account.enabled:
            raise RefusedError(Refusal.CANNOT_CHALLENGE)
        return account.player
    return find_mesh_player(address=address)


def known_player(address: str) -> Player | None:
    return Player.objects.filter(username=MESH_PREFIX + address).first()


def known_contact(address: str) -> Contact | None:
    peers = Peer.objects.filter(player__username=MESH_PREFIX + address).select_related("player")
    if (peer := peers.first()) is None:
        return None
    return Contact(address, peer.public_key, peer.player.name, peer.stamp_cost)


def remember(*, contact: Contact, now: datetime) -> None:
    """Only of someone that a member has met: most announces are nobody's business here."""
    if player := known_player(contact.address):
        name_mesh_player(player_id=player.pk, name=printable(contact.name, names.LONGEST), now=now)
        facts = {"public_key": contact.public_key, "stamp_cost": contact.stamp_cost}
        Peer.objects.update_or_create(player=player, defaults=facts)


def hear(*, contact: Contact, announced: bool, now: datetime) -> None:
    """`announced` is false for an answer about a path, which another node may give for them."""
    remember(contact=contact, now=now)
    # Reads first: on SQLite even a write that changes nothing holds up the site's.
    if held := Incoming.objects.filter(sender=contact.address, held=True):
        held.update(held=False)
    waiting = Outgoing.objects.unsent().filter(recipient=contact.address, account__resends=True)
    if announced and waiting.exists():
        requeue(waiting, now)

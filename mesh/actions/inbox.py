"""Stores what arrives, and has it played once its signature has been checked."""

import hashlib
from datetime import datetime

from django.db import transaction

from games.actions import takes_strangers
from hosting.current import host
from mesh.actions.accounts import Contact, known_player
from mesh.actions.playing import take_action
from mesh.lrgp.dialects import DIALECTS
from mesh.lrgp.envelope import Letter, MalformedError, read_letter
from mesh.lrgp.machine import COMMANDS
from mesh.models import Account, Incoming, Session
from players.rows import either_blocks

# For one member. Anybody can send messages, and sign them with a key that nobody knows.
MOST_WAITING = 512
MOST_HELD = 32
BATCH = 100


def store(*, packed: bytes, from_node: bool, now: datetime) -> bool:
    """Drops what could never be played. False means that there is no room: it should come again."""
    try:
        letter = read_letter(packed)
    except MalformedError:
        return True
    if letter.envelope.app not in DIALECTS or letter.envelope.command not in COMMANDS:
        return True
    account = Account.objects.filter(address=letter.recipient).first()
    if account is None:
        return True
    # A node deletes what it has handed over, and hands over little at a visit.
    if not from_node and Incoming.objects.filter(account=account).count() >= MOST_WAITING:
        return False
    arrived = Incoming(
        account=account,
        digest=hashlib.sha256(packed).hexdigest(),
        sender=letter.sender,
        packed=packed,
        from_node=from_node,
        arrived_at=now,
    )
    Incoming.objects.bulk_create([arrived], ignore_conflicts=True)
    return True


def next_to_judge(*, collecting_for: str | None = None) -> list[Incoming]:
    """In the order of writing: a node hands messages over by size, so its batch is awaited."""
    ready = Incoming.objects.filter(held=False).select_related("account")
    if collecting_for:
        ready = ready.exclude(account__address=collecting_for, from_node=True)
    oldest = list(ready.order_by("pk")[:BATCH])
    if len(oldest) == BATCH:
        # So that the end of a batch does not part one sender's messages.
        rest = ready.filter(pk__gt=oldest[-1].pk, from_node=True)
        oldest += rest.filter(account__in={message.account_id for message in oldest})
    return sorted(oldest, key=lambda message: letter_of(message).written_s)


def letter_of(message: Incoming) -> Letter:
    return read_letter(bytes(message.packed))


@transaction.atomic
def judge(*, message: Incoming, sender: Contact, now: datetime) -> None:
    """For a message whose signature is `sender`'s."""
    if not _is_blocked(message):
        envelope = letter_of(message).envelope
        take_action(account=message.account, sender=sender, envelope=envelope, now=now)
    drop(message=message)


@transaction.atomic
def hold(*, message: Incoming) -> None:
    """For a message whose sender's key is unknown. The member sees a note of it."""
    account = message.account
    stranger = not Session.objects.filter(account=account, peer_address=message.sender).exists()
    welcome = account.enabled and host().strangers and takes_strangers(account.pk)
    if _is_blocked(message) or (stranger and not welcome):
        drop(message=message)
        return
    Incoming.objects.filter(pk=message.pk).update(held=True)
    held = Incoming.objects.filter(account=account, held=True)
    held.filter(pk__in=list(held.order_by("-pk").values_list("pk", flat=True)[MOST_HELD:])).delete()


def drop(*, message: Incoming) -> None:
    Incoming.objects.filter(pk=message.pk).delete()


def release(*, senders: list[str]) -> bool:
    return bool(Incoming.objects.filter(held=True, sender__in=senders).update(held=False))


def _is_blocked(message: Incoming) -> bool:
    player = known_player(message.sender)
    return player is not None and either_blocks(message.account_id, player.pk)

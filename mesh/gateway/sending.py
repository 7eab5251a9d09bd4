"""Carries the outbox's messages. It stores only how each ended, so a restart sends them again."""

import logging
import time
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from mesh.actions import accounts, outbox
from mesh.actions.accounts import Contact
from mesh.gateway.addresses import Addresses
from mesh.gateway.reticulum import Method, Network, Parcel
from mesh.lrgp.envelope import decode
from mesh.lrgp.machine import Command
from mesh.models import Account, Outgoing

logger = logging.getLogger(__name__)

# Each step doubles the work that a peer asks of us; 16 takes seconds to a minute.
HIGHEST_STAMP_COST = 16
HIGHEST_STAMP_COST_FOR_ERRORS = 8
_BY_LINK = (Command.RESIGN, Command.DRAW_ACCEPT, Command.DRAW_DECLINE)
# Encryption rounds sizes to this.
_BLOCK_BYTES = 16
_MOST_PADDING = 512
# Each node passes a message on at once, but an announce only after up to 1.75 s.
_ANNOUNCE_HOP = timedelta(seconds=2)
_USUAL_HOPS, _MOST_HOPS = 3, 10


def find_contact(network: Network, address: str) -> Contact | None:
    contact = network.contact(address)
    if contact is None and (contact := accounts.known_contact(address)):
        network.learn(contact)
    return contact


@dataclass
class _Attempt:
    by_node: bool
    began_s: float = field(default_factory=time.monotonic)
    parcel: Parcel | None = None
    size: int = 0


class Sender:
    def __init__(self, network: Network, addresses: Addresses, *, patience_s: float) -> None:
        self._network, self._addresses, self._patience_s = network, addresses, patience_s
        self._attempts: dict[int, _Attempt] = {}

    def step(self) -> None:
        due = {message.pk: message for message in outbox.next_to_send()}
        for pk in self._attempts.keys() - due.keys():
            parcel = self._attempts.pop(pk).parcel
            if parcel and not parcel.arrived:
                parcel.cancel()
        for pk, message in due.items():
            attempt = self._attempts.setdefault(pk, _Attempt(self._starts_by_node(message)))
            try:
                if attempt.parcel:
                    self._follow(message, attempt, attempt.parcel)
                else:
                    self._start(message, attempt)
            except (OperationalError, InterfaceError):
                raise
            except Exception:  # such as for an announced key that nothing can be encrypted to
                logger.exception("A message was given up, so that it holds up no others")
                self._fail(message, "unreachable")

    def _starts_by_node(self, message: Outgoing) -> bool:
        # Sent directly, it could overtake one that is still at the node.
        behind = message.session is not None and message.session.left_bytes > 0
        return self._may_use_node(message) and (
            behind or message.account.route == Account.Route.NODE
        )

    def _may_use_node(self, message: Outgoing) -> bool:
        """Not for an error to a stranger, who could have us make a stamp for each."""
        if message.account.route == Account.Route.DIRECT or self._network.node is None:
            return False
        return message.session is not None or outbox.knows_us(message)

    def _start(self, message: Outgoing, attempt: _Attempt) -> None:
        contact = find_contact(self._network, message.recipient)
        if contact is None:
            self._network.ask_for(message.recipient)
            if time.monotonic() - attempt.began_s > self._patience_s / 2:
                self._fail(message, "unknown")
            return
        affordable = HIGHEST_STAMP_COST if message.session else HIGHEST_STAMP_COST_FOR_ERRORS
        if contact.stamp_cost > affordable:
            self._fail(message, "stamp")
            return
        sender = message.account.address or ""
        if self._is_introduced(message, sender):
            accounts.remember(contact=contact, now=timezone.now())
            self._hand_over(message, attempt, sender, contact)

    def _is_introduced(self, message: Outgoing, sender: str) -> bool:
        """A peer who has not heard the sender's announce cannot verify them, and will not play."""
        if message.command != Command.CHALLENGE or outbox.knows_us(message):
            return self._addresses.announced_at(sender, since=None) is not None
        announced_at = self._addresses.announced_at(sender, since=message.queued_at)
        hops = min(self._network.hops_to(message.recipient) or _USUAL_HOPS, _MOST_HOPS)
        return announced_at is not None and timezone.now() - announced_at >= hops * _ANNOUNCE_HOP

    def _hand_over(self, message: Outgoing, attempt: _Attempt, sender: str, to: Contact) -> None:
        method: Method = "link" if message.command in _BY_LINK else "packet"
        size, padding = len(message.envelope) + len(message.text), 0
        if attempt.by_node and message.session:
            # A node hands over the smallest first, and LRGP refuses a move that overtakes
            # `accept`. So each is made larger than the last, with a title, which LRGP ignores.
            padding = min(max(0, message.session.left_bytes + _BLOCK_BYTES - size), _MOST_PADDING)
        if attempt.by_node:
            method, attempt.size = "node", size + padding
        attempt.began_s = time.monotonic()
        attempt.parcel = self._network.send(
            sender=sender,
            to=to,
            envelope=decode(bytes(message.envelope)),
            text=message.text,
            title=" " * padding,
            by=method,
        )

    def _follow(self, message: Outgoing, attempt: _Attempt, parcel: Parcel) -> None:
        if parcel.arrived:
            status = Outgoing.Status.SENT if attempt.by_node else Outgoing.Status.DELIVERED
            outbox.settle(message=message, status=status, left_bytes=attempt.size)
            del self._attempts[message.pk]
        elif parcel.stamping:
            attempt.began_s = time.monotonic()
        elif parcel.failed or (
            not attempt.by_node and time.monotonic() - attempt.began_s > self._patience_s
        ):
            parcel.cancel()
            if not attempt.by_node and self._may_use_node(message):
                self._attempts[message.pk] = _Attempt(by_node=True)
            else:
                self._fail(message, "node" if attempt.by_node else "unreachable")

    def _fail(self, message: Outgoing, failure: str) -> None:
        outbox.settle(message=message, status=Outgoing.Status.FAILED, failure=failure)
        del self._attempts[message.pk]

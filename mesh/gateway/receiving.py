"""Checks the signatures of what has arrived, and finds the keys to check them with."""

import logging
import time

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from games.uptime import site_time
from live.limits import TokenBucket
from mesh.actions import accounts, inbox
from mesh.gateway.addresses import Addresses
from mesh.gateway.reticulum import Network
from mesh.gateway.sending import find_contact
from mesh.models import Incoming

logger = logging.getLogger(__name__)

ANNOUNCES_A_STEP = 100
ASKED_AT_ONCE = 4


def keep(packed: bytes, from_node: bool) -> bool:
    """Runs on the libraries' threads, which come and go."""
    try:
        return inbox.store(packed=packed, from_node=from_node, now=timezone.now())
    finally:
        connection.close()


class Receiver:
    def __init__(self, network: Network, addresses: Addresses) -> None:
        self._network, self._addresses = network, addresses
        # Made-up senders must not have us fill the mesh with path requests.
        self._asking = TokenBucket(burst=ASKED_AT_ONCE, per_s=0.2, now_s=time.monotonic())

    def listen(self) -> None:
        for address, announced in self._network.heard(ANNOUNCES_A_STEP):
            if contact := self._network.contact(address):
                accounts.hear(contact=contact, announced=announced, now=timezone.now())

    def step(self) -> None:
        for message in inbox.next_to_judge(collecting_for=self._addresses.collecting_for):
            try:
                if self._network.contact(message.sender) and inbox.release(
                    senders=[message.sender]
                ):
                    return  # their earlier messages come first, at the next step
                self._judge(message)
            except (OperationalError, InterfaceError):
                raise
            except Exception:
                logger.exception("A message was dropped, so that it holds up no others")
                inbox.drop(message=message)

    def look_for_keys(self) -> None:
        held = Incoming.objects.filter(held=True).values_list("sender", flat=True)
        senders = list(dict.fromkeys(held.order_by("?")))
        inbox.release(senders=[each for each in senders if self._network.contact(each)])
        for sender in senders[:ASKED_AT_ONCE]:
            self._ask_for(sender)

    def _judge(self, message: Incoming) -> None:
        sender = find_contact(self._network, message.sender)
        if sender is None:
            inbox.hold(message=message)
            self._ask_for(message.sender)
        elif self._network.is_signed(bytes(message.packed)):
            inbox.judge(message=message, sender=sender, now=site_time())
        else:
            inbox.drop(message=message)

    def _ask_for(self, address: str) -> None:
        if self._asking.take(time.monotonic()):
            self._network.ask_for(address)

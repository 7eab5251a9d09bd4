"""The one module that touches `rns` and `lxmf`. Addresses and keys leave it as hex."""

import logging
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import LXMF
import RNS
from RNS.vendor.configobj import ConfigObj, ConfigObjError

from mesh.actions.accounts import Contact
from mesh.gateway.configuration import ConfigurationError
from mesh.lrgp.envelope import ENVELOPE_FIELD, PROTOCOL, PROTOCOL_FIELD, Envelope

logger = logging.getLogger(__name__)

Method = Literal["packet", "link", "node"]
Keep = Callable[[bytes, bool], bool]
"""Stores a packed message, told whether it came from the node. False if there is no room."""

_Message = LXMF.LXMessage
_METHODS = {"packet": _Message.OPPORTUNISTIC, "link": _Message.DIRECT, "node": _Message.PROPAGATED}
# For one message, or for all that one visit to the node brings.
_TRANSFER_KB = 64
_MOST_UNREAD_ANNOUNCES = 10_000


class _Router(LXMF.LXMRouter):  # type: ignore[misc]
    """Stores a message before admitting to have it, which also keeps a sender's in order."""

    keep: Keep

    def delivery_packet(self, data: bytes, packet: Any) -> None:
        over_link = packet.destination_type == RNS.Destination.LINK
        try:
            if self.keep(data if over_link else packet.destination.hash + data, False):
                packet.prove()
        except Exception:
            logger.exception("A message could not be stored, so its sender will try again")

    def lxmf_delivery(self, lxmf_data: bytes, *args: Any, method: int = 0, **kwargs: Any) -> bool:
        # Nobody will send this one again: the node deletes what it has handed over.
        while True:
            try:
                return self.keep(lxmf_data, method == _Message.PROPAGATED)
            except Exception as error:
                logger.warning("A message could not be stored, and will be again: %s", error)
                time.sleep(5)

    def update_stamp_cost(self, destination_hash: bytes, stamp_cost: Any) -> None:
        """The router would work at any cost that a peer names. `send` is told the cost instead."""


class Parcel:
    """A message on its way."""

    def __init__(self, router: Any, message: Any) -> None:
        self._router, self._message = router, message

    @property
    def arrived(self) -> bool:
        """At the recipient, or at the node if that is where it was sent."""
        propagated = self._message.desired_method == _Message.PROPAGATED
        return bool(self._message.state == (_Message.SENT if propagated else _Message.DELIVERED))

    @property
    def failed(self) -> bool:
        return self._message.state in (_Message.FAILED, _Message.REJECTED, _Message.CANCELLED)

    @property
    def stamping(self) -> bool:
        return self._message.message_id in self._router.pending_deferred_stamps

    def cancel(self) -> None:
        self._router.cancel_outbound(self._message.message_id)


class Network:
    """Make one, on the main thread. It takes over SIGINT and SIGTERM."""

    # What Reticulum asks of an announce handler.
    aspect_filter = "lxmf.delivery"
    receive_path_responses = True

    def __init__(self, *, config: Path, storage: Path, node: str | None, keep: Keep) -> None:
        RNS.Reticulum(configdir=str(config))
        self._router = _Router(storagepath=str(storage), delivery_limit=_TRANSFER_KB)
        self._router.keep = keep
        self._heard: queue.Queue[tuple[str, bool]] = queue.Queue(_MOST_UNREAD_ANNOUNCES)
        self.node = node
        if node:
            self._router.set_outbound_propagation_node(bytes.fromhex(node))
        RNS.Transport.register_announce_handler(self)

    def received_announce(
        self,
        destination_hash: bytes,
        announced_identity: Any,
        app_data: bytes | None,
        announce_packet_hash: bytes,
        is_path_response: bool,
    ) -> None:
        with suppress(queue.Full):
            self._heard.put_nowait((destination_hash.hex(), not is_path_response))

    def heard(self, most: int) -> Iterator[tuple[str, bool]]:
        """Addresses whose keys have come, and whether each announced itself unasked."""
        for _ in range(min(most, self._heard.qsize())):
            yield self._heard.get_nowait()

    def serve(self, private_key: str) -> None:
        """A router registers one identity, so this does by hand what that would do."""
        identity = RNS.Identity.from_bytes(bytes.fromhex(private_key))
        home = _destination(identity, RNS.Destination.IN)
        home.display_name = home.stamp_cost = None
        home.set_packet_callback(self._router.delivery_packet)
        home.set_link_established_callback(self._router.delivery_link_established)
        home.set_default_app_data(lambda: self._router.get_announce_app_data(home.hash))
        self._router.delivery_destinations[home.hash] = home

    def stop_serving(self, address: str) -> None:
        home = self._router.delivery_destinations.pop(bytes.fromhex(address))
        RNS.Transport.deregister_destination(home)

    def set_name(self, address: str, name: str) -> None:
        self._home(address).display_name = name or None

    def announce(self, address: str) -> None:
        self._router.announce(bytes.fromhex(address))

    def contact(self, address: str) -> Contact | None:
        identity = RNS.Identity.recall(bytes.fromhex(address))
        if identity is None:
            return None
        return Contact(address, identity.get_public_key().hex(), *_announced(identity.app_data))

    def learn(self, contact: Contact) -> None:
        """Reticulum saves the keys that it hears only now and then, and only on this host."""
        announced = RNS.vendor.umsgpack.packb([contact.name.encode(), contact.stamp_cost or None])
        address, key = bytes.fromhex(contact.address), bytes.fromhex(contact.public_key)
        RNS.Identity.remember(None, address, key, announced)

    def ask_for(self, address: str) -> None:
        self._router.request_path(bytes.fromhex(address))

    def hops_to(self, address: str) -> int | None:
        wanted = bytes.fromhex(address)
        return RNS.Transport.hops_to(wanted) if RNS.Transport.has_path(wanted) else None

    def is_signed(self, packed: bytes) -> bool:
        try:
            message = _Message.unpack_from_bytes(packed)
        except Exception:  # its parser raises many kinds, on fields that we never read
            return False
        return bool(message.signature_validated and not message.source_blackholed)

    def send(
        self, *, sender: str, to: Contact, envelope: Envelope, text: str, title: str, by: Method
    ) -> Parcel:
        message = _Message(
            _destination(RNS.Identity.recall(bytes.fromhex(to.address)), RNS.Destination.OUT),
            self._home(sender),
            text,
            title=title,
            fields={PROTOCOL_FIELD: PROTOCOL, ENVELOPE_FIELD: envelope.as_map()},
            desired_method=_METHODS[by],
            stamp_cost=to.stamp_cost or None,
        )
        self._router.handle_outbound(message)
        return Parcel(self._router, message)

    def start_collecting(self, address: str) -> bool:
        """Each address needs a new link to the node, so not while messages are leaving on it."""
        if any(each.method == _Message.PROPAGATED for each in [*self._router.pending_outbound]):
            return False
        self._router.cancel_propagation_node_requests()
        self._router.request_messages_from_propagation_node(self._home(address).identity)
        return True

    @property
    def collecting(self) -> bool:
        router = self._router
        link = router.outbound_propagation_link
        if link is not None and link.status == RNS.Link.CLOSED:
            return False
        return bool(router.PR_IDLE < router.propagation_transfer_state < router.PR_COMPLETE)

    def _home(self, address: str) -> Any:
        return self._router.delivery_destinations[bytes.fromhex(address)]


def check_configuration(folder: Path) -> None:
    """Reticulum would end the process on a bad file, and start without a word on an empty one."""
    path = folder / "config"
    try:
        config = ConfigObj(str(path))
        shared = "share_instance" in config.get("reticulum", {})
        shared = shared and config["reticulum"].as_bool("share_instance")
        enabled = [
            section.as_bool(key)
            for section in config.get("interfaces", {}).values()
            for key in ("enabled", "interface_enabled")
            if key in section
        ]
    except (ConfigObjError, OSError, ValueError, AttributeError, TypeError) as error:
        raise ConfigurationError(f"Can't read {path}: {error}") from None
    if not shared and not any(enabled):
        raise ConfigurationError(f"{path} enables no interface.")


def new_key() -> tuple[str, str]:
    """An address and its private key."""
    identity = RNS.Identity()
    address = RNS.Destination.hash_from_name_and_identity("lxmf.delivery", identity)
    return address.hex(), identity.get_private_key().hex()


def _destination(identity: Any, direction: int) -> Any:
    return RNS.Destination(identity, direction, RNS.Destination.SINGLE, "lxmf", "delivery")


def _announced(data: bytes | None) -> tuple[str, int]:
    """A name and a stamp cost, out of bytes that may be anything."""
    try:
        name, cost = LXMF.display_name_from_app_data(data), LXMF.stamp_cost_from_app_data(data)
    except Exception:
        return "", 0
    return name or "", min(cost, 255) if type(cost) is int and cost > 0 else 0

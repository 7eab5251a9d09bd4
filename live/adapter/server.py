"""Runs the site on Daphne. Importing this installs Twisted's reactor, so only `serve` does."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip
from twisted.internet import reactor as untyped_reactor
from twisted.internet.defer import Deferred

from live import background, balance, heartbeat, metrics, processes
from live.adapter.consumer import LEFT_EXTENSION, SHORT_CUT_EXTENSION, WRITE_EXTENSION
from live.adapter.requests import BoundedRequest, Connections
from live.adapter.sockets import BoundedSocket
from live.database import in_thread
from live.garbage import Garbage
from live.hub import hub

logger = logging.getLogger(__name__)
reactor: Any = untyped_reactor

# Far past the site's own limit, which gets a proper answer. This ends the connection.
MAX_FRAME_BYTES = 64 * 1024
STOP_WITHIN_S = 5
# A move takes the interpreter's lock a dozen times, and waits this long each time that a large
# page is being drawn. Python's own interval is ten times as long.
SWITCH_INTERVAL_S = 0.0005


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, listener: socket.socket, *, on_ready: Callable[[], None]
    ) -> None:
        """`on_ready` is called on the running loop. Daphne sends no lifespan events."""
        super().__init__(
            application,
            endpoints=["adopted"],
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            # After a restart everyone arrives at once.
            websocket_handshake_timeout=20,
            ready_callable=lambda: reactor.callLater(0, self._begin),
        )
        # Daphne insists on an endpoint, and has no description for a socket that is already bound.
        self.endpoints: list[str] = []
        self._listener, self._on_ready = listener, on_ready
        self._port: Any = None
        self._garbage = Garbage()

    def _begin(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        # Otherwise an oversized frame drops the connection with no close code.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        BoundedSocket.take_options_of(self.ws_factory)
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, Connections(self, reactor)
        )
        self._accept, self._port.doRead = self._port.doRead, self._accept_fairly
        self._on_ready()
        self._garbage.start()
        sys.setswitchinterval(SWITCH_INTERVAL_S)

    def _accept_fairly(self) -> None:
        if balance.has_more_than_its_share():
            self._port.stopReading()
            reactor.callLater(balance.GIVES_WAY_S, self._accept_what_is_left)
        else:
            self._accept()

    def _accept_what_is_left(self) -> None:
        if self._port.connected and not self._port.disconnecting:
            self._port.startReading()
            self._accept()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {
                WRITE_EXTENSION: protocol.send_text,
                SHORT_CUT_EXTENSION: protocol.set_short_cut,
                LEFT_EXTENSION: protocol.has_left,
            }
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._garbage.connection_closed(still_open=len(self.connections))

    def timeout_checker(self) -> None:
        """Daphne would visit every socket to ping it, which the site's heartbeat makes needless."""

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if protocol == "http":
            status, taken_s = details["status"], details["time_taken"]
            metrics.RESPONSES.labels(f"{status // 100}xx").observe(taken_s)
            path = details["path"].partition("?")[0]
            logger.debug("%s %a %d %.0f ms", details["method"], path, status, taken_s * 1000)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM and Ctrl-C, and exits once it is done."""
        return Deferred.fromFuture(asyncio.ensure_future(self._stop()))

    async def _stop(self) -> None:
        logger.info("Stopping")
        if self._port:
            self._port.stopListening()
        self._listener.close()
        try:
            async with asyncio.timeout(STOP_WITHIN_S):
                await hub.leave()
                await heartbeat.close_all()
                if requests := self._running(BoundedRequest):
                    await asyncio.wait(requests)
                await background.stop()
                await in_thread(processes.end_lease)
        except TimeoutError:
            logger.warning("Some work did not finish within %d seconds", STOP_WITHIN_S)
            await background.stop()
        for task in self._running(object):
            task.cancel()

    def _running(self, kind: type) -> list[asyncio.Task[None]]:
        return [
            task
            for protocol, details in self.connections.items()
            if isinstance(protocol, kind) and (task := details.get("application_instance"))
        ]

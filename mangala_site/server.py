"""Runs the site on Daphne. Importing this installs Twisted's reactor, so only `serve` does."""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip
from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet import reactor as untyped_reactor
from twisted.internet.defer import Deferred

from live import background, consumers, heartbeat, metrics, processes
from live.database import in_thread
from live.garbage import Garbage
from live.transport import BoundedSocket
from mangala_site.asgi import application, start_background_work

logger = logging.getLogger(__name__)
reactor: Any = untyped_reactor

# Both are far past the site's own limits, which get a proper answer. These end the connection.
MAX_FRAME_BYTES = 64 * 1024
MAX_BODY_BYTES = 1024 * 1024
STOP_WITHIN_S = 5


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before the site saw the request."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length is not None and length > MAX_BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > MAX_BODY_BYTES:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self._refused:
            super().process()

    def _refuse(self) -> None:
        if not self._refused:
            self._refused = True
            self.channel.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n")
            self.channel.loseConnection()


class _Connections(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _BoundedRequest
        return protocol


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, *, on_ready: Callable[[], None]) -> None:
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
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, _Connections(self)
        )
        start_background_work()
        self._garbage.start()
        self._on_ready()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {consumers.WRITE_EXTENSION: protocol.send_text}
        return super().create_application(protocol, scope)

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
                await heartbeat.close_all()
                if requests := self._running(WebRequest):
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

"""Daphne's HTTP, with bounds on what one client can cost."""

import asyncio
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

from live.adapter.crowding import Door

# Far past the site's own limit, which gets a proper answer. This ends the connection.
MAX_BODY_BYTES = 1024 * 1024
# A class list of 5 MB, and the form around it.
LIST_PATH = b"/classes/list/"
MAX_LIST_BODY_BYTES = 6 * 1024 * 1024
PATIENCE_S = 60
SCARCE_SOCKETS = 512
IDLE_WHEN_SCARCE_S = 5


class _Pace:
    """Twisted pauses a producer while the connection's buffer is full."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:
        self.has_room.clear()

    def resumeProducing(self) -> None:
        self.has_room.set()

    stopProducing = resumeProducing


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size, and Daphne all of an answer that is read slowly."""

    _received = 0
    _most_bytes = MAX_BODY_BYTES
    _refused = False

    def __init__(self, *args: Any) -> None:
        # Django reads forms. Twisted would too, and drop the connection over a bad header.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # The request learns its own method and path only once its body is in.
        if (self.channel._command, self.channel._path.partition(b"?")[0]) == (b"POST", LIST_PATH):
            self._most_bytes = MAX_LIST_BODY_BYTES
        if length is not None and length > self._most_bytes:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > self._most_bytes:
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

    async def wait_for_reader(self) -> None:
        """Call between two parts of a body."""
        # An answer whose length is known is already in memory, or is a small file.
        if self.channel is None or self.responseHeaders.hasHeader("Content-Length"):
            return
        if self.producer is None:
            self.registerProducer(_Pace(), streaming=True)
        try:
            async with asyncio.timeout(PATIENCE_S):
                await self.producer.has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def finish(self) -> Any:
        if self.producer is not None:
            self.unregisterProducer()
        return super().finish()


class Connections(HTTPFactory):  # type: ignore[misc]
    def __init__(self, server: Any, reactor: Any) -> None:
        super().__init__(server)
        self._door = Door(reactor)

    def buildProtocol(self, address: Any) -> Any:
        room = self._door.room()
        if room <= 0:
            return self._door.turn_away()
        protocol = super().buildProtocol(address)
        if room < SCARCE_SOCKETS:
            # A browser keeps up to six connections idle after loading a page.
            protocol.timeOut = IDLE_WHEN_SCARCE_S
        protocol.requestFactory = BoundedRequest
        return protocol

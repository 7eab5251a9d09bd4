"""Daphne's WebSocket, with bounds on what one client can cost, and short cuts for plain texts."""

import asyncio
import socket
import time
from collections.abc import Callable
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from live import metrics
from live.heartbeat import CLOSE_FLOOD, SILENCE_S
from live.limits import TokenBucket

MAX_UNREAD_BYTES = 256 * 1024
# Left alone, the kernel would keep megabytes for each client that does not read.
KERNEL_BUFFER_BYTES = 32 * 1024
_RETRY_S = 0.05
# RFC 6455, section 5.2: a frame's first byte, the mask bit, and the first length that needs more.
_WHOLE_TEXT, _MASKED, _SHORT = 0x81, 0x80, 126


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    # Autobahn would pretty-print these for its debug log, which is a third of accepting a socket.
    CONFIG_ATTRS = ()
    _short_cut: Callable[[bytes], bool] | None = None

    @classmethod
    def take_options_of(cls, factory: Any) -> None:
        """Once for all sockets, which would each keep a copy."""
        for name in WebSocketProtocol.CONFIG_ATTRS:
            option = getattr(factory, name)
            setattr(cls, name, staticmethod(option) if callable(option) else option)

    def connectionMade(self) -> None:
        now_s = time.monotonic()
        # Far above the consumer's limit, which never sees pings, fragments or a queue building up.
        self._frames = TokenBucket(burst=600, per_s=50, now_s=now_s)
        self._unread = b""
        self._drained_s = now_s
        self.transport.getHandle().setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES
        )
        super().connectionMade()

    def has_left(self) -> bool:
        return bool(self.state == self.STATE_CLOSED)

    def set_short_cut(self, take: Callable[[bytes], bool]) -> None:
        self._short_cut = take

    def send_text(self, text: str) -> None:
        payload = text.encode()
        if self.state != self.STATE_OPEN:
            return
        if len(payload) < _SHORT:
            self.sendData(bytes((_WHOLE_TEXT, len(payload))) + payload)
        elif len(payload) < 2**16:
            self.sendData(bytes((_WHOLE_TEXT, _SHORT)) + len(payload).to_bytes(2) + payload)
        else:
            self.sendMessage(payload)

    def dataReceived(self, data: bytes) -> None:
        """Nearly every read is one short ASCII message. Autobahn parses all the rest."""
        size = len(data) - 6
        if (
            0 < size < _SHORT
            and data[0] == _WHOLE_TEXT
            and data[1] == _MASKED | size
            and self.state == self.STATE_OPEN
            and not (self.data or self.current_frame or self.inside_message)
        ):
            mask = (data[2:6] * (size // 4 + 1))[:size]
            payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
            if payload.isascii() and self._frames.take(time.monotonic()):
                if not (self._short_cut and self._short_cut(payload)):
                    self.onMessage(payload, False)
                return
        super().dataReceived(data)

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        if not self._frames.take(time.monotonic()):
            if self.state == self.STATE_OPEN:
                self.sendClose(CLOSE_FLOOD)
            self._give_up("flood")

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:
        """Writes at once. Twisted would wait for the next turn of the loop, and buffer anything."""
        if self.state == self.STATE_CLOSED:
            return
        if not self._unread:
            self._unread, self._drained_s = data, time.monotonic()
            self._flush()
        elif len(self._unread) + len(data) > MAX_UNREAD_BYTES:
            self._give_up("slow")
        else:
            self._unread += data

    def _flush(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        written = self.transport.writeSomeData(self._unread)
        if not isinstance(written, int):  # Twisted returns the error
            self.dropConnection(abort=True)
            return
        self._unread = self._unread[written:]
        if self._unread and time.monotonic() - self._drained_s > SILENCE_S:
            self._give_up("slow")
        elif self._unread:
            asyncio.get_running_loop().call_later(_RETRY_S, self._flush)

    def _give_up(self, reason: str) -> None:
        if self.state != self.STATE_CLOSED:
            metrics.DROPPED.labels(reason).inc()
            self._unread = b""
            self.dropConnection(abort=True)

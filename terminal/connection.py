"""The one socket. It answers heartbeats and reconnects by itself."""

import asyncio
import itertools
import json
import random
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxyStatus, InvalidStatus, WebSocketException

from terminal.site import ANSWER_WITHIN_S, RefusedError, Site
from terminal.wire import Message, decode

LONGEST_PAUSE_S = 3
# A proxy's answers to a tunnel that it never allows, as against one that it can't make just now.
FORBIDDING = (400, 403, 405, 407, 501)


class Connection:
    """`on_message` also gets the types "connected" and "disconnected"."""

    def __init__(self, site: Site, on_message: Callable[[Message], None]) -> None:
        self._site, self._on_message = site, on_message
        self._socket: ClientConnection | None = None
        self._refs = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[str | None]] = {}
        self._offsets_ms: deque[float] = deque(maxlen=3)
        self._failures = 0

    @property
    def connected(self) -> bool:
        return self._socket is not None

    @property
    def lost(self) -> bool:
        """Whether it has tried and failed, as against not having connected yet."""
        return self._socket is None and self._failures > 0

    def now_ms(self) -> float:
        """The server's time. The largest offset comes from the message that travelled fastest."""
        return time.monotonic() * 1000 + max(self._offsets_ms, default=0)

    async def send(self, kind: str, **fields: object) -> str | None:
        """The refusal's code, "disconnected", or None when it is done."""
        socket, ref = self._socket, next(self._refs)
        if socket is None:
            return "disconnected"
        answer = self._waiting[ref] = asyncio.Future[str | None]()
        try:
            async with asyncio.timeout(ANSWER_WITHIN_S):
                await socket.send(json.dumps({"type": kind, "ref": ref, **fields}))
                return await answer
        except (OSError, WebSocketException):
            socket.transport.abort()
            return "disconnected"
        finally:
            del self._waiting[ref]

    async def keep_open(self) -> str:
        """Returns only with the code of a refusal that trying again would not cure."""
        while True:
            try:
                await self._listen()
            except InvalidStatus as refused:
                if refused.response.status_code == 403 and await self._token_is_refused():
                    return "bad_token"
            except InvalidProxyStatus as refused:
                if refused.response.status_code in FORBIDDING:
                    return "proxy_refused"
            except (OSError, EOFError, WebSocketException):
                pass
            self._socket = None
            self._failures += 1
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_result("disconnected")
            self._on_message({"type": "disconnected"})
            pause_s = min(0.1 * 2 ** min(self._failures, 10), LONGEST_PAUSE_S)
            await asyncio.sleep(pause_s * random.uniform(0.5, 1))

    async def _token_is_refused(self) -> bool:
        """A refused handshake gives no reason, and a proxy may be what refused it."""
        try:
            await asyncio.to_thread(self._site.me)
        except RefusedError as refusal:
            return refusal.code == "bad_token"
        return False

    async def _listen(self) -> None:
        async with connect(
            self._site.socket_address,
            additional_headers=self._site.headers,
            proxy=self._site.proxy,
            open_timeout=ANSWER_WITHIN_S,
            close_timeout=0.5,
            ping_interval=None,
        ) as socket:
            silence_s: float = ANSWER_WITHIN_S
            while True:
                async with asyncio.timeout(silence_s):
                    text = await socket.recv()
                message: Message = {}
                with suppress(ValueError):
                    message = decode(text)
                if message.get("type") == "ping":
                    silence_s = message["next_ms"] / 1000 * 2 + 1.5
                    self._offsets_ms.append(message["now"] - time.monotonic() * 1000)
                    await socket.send('{"type":"pong"}')
                self._hand_on(socket, message)

    def _hand_on(self, socket: ClientConnection, message: Message) -> None:
        if self._socket is None:
            self._socket = socket
            self._on_message({"type": "connected"})
        if message.get("type") == "me":
            # Not sooner: a site that accepts sockets and then fails deserves the longer pauses.
            self._failures = 0
        answer = self._waiting.get(message.get("ref", 0))
        if answer and not answer.done():
            answer.set_result(message.get("code"))
        self._on_message(message)

"""A page's socket, which keeps the times of static/js/site/connection.js."""

import asyncio
import itertools
import json
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

Message = dict[str, Any]
LOST = "disconnected"
FIRST_NEWS_WITHIN_S, ANSWER_WITHIN_S, PING_LATE_S = 8, 4, 1
_HEALTH = b"HEAD /healthz?only=database HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n"


def dial(port: int, session: str = "", **options: Any) -> connect:
    return connect(
        f"ws://127.0.0.1:{port}/api/v1/socket/?rests=1",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": f"sessionid={session}"} if session else None,
        proxy=None,
        compression=None,
        ping_interval=None,
        close_timeout=1,
        **options,
    )


class Connection:
    """Answers heartbeats, gives up a socket that is silent or slow, and tries the next port."""

    longest_pause_s = 5.0

    def __init__(self, ports: Sequence[int], session: str = "") -> None:
        self.session = session
        self.connected = False
        self.drops: list[str] = []
        """Why each socket was lost."""
        self._cause = ""
        self._socket: ClientConnection | None = None
        self._refs = itertools.count(1)
        self._answers: dict[int, tuple[asyncio.Future[str | None], asyncio.TimerHandle]] = {}
        self._silence: asyncio.TimerHandle | None = None
        self._silence_s: float = FIRST_NEWS_WITHIN_S
        self._failures = 0
        self._loop = asyncio.get_running_loop()
        self._task = asyncio.create_task(self._stay_connected(ports))

    @property
    def disconnections(self) -> int:
        return len(self.drops)

    async def ask(self, kind: str, **fields: Any) -> str | None:
        """The refusal's code, `LOST`, or None when it was done."""
        # Shielded, since the reader settles the answer even if the asker was cancelled.
        return await asyncio.shield(await self._send(kind, **fields))

    def set_reading(self, reading: bool) -> None:
        if self._socket:
            transport = self._socket.transport
            (transport.resume_reading if reading else transport.pause_reading)()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        if not self._task.cancelled():
            self._task.result()

    async def _watch(self) -> None:
        """What the page sends on each new socket."""

    async def _receive(self, message: Message) -> None:
        """Every message, after the connection has had it."""

    def _lost(self) -> None:
        """The socket is gone."""

    def _parse(self, text: str | bytes) -> Message:
        message: Message = json.loads(text)
        return message

    async def _send(self, kind: str, **fields: Any) -> asyncio.Future[str | None]:
        answer = asyncio.Future[str | None]()
        if not self.connected:
            answer.set_result(LOST)
            return answer
        ref = next(self._refs)
        timer = self._loop.call_later(ANSWER_WITHIN_S, self._drop, f"without an answer to {kind}")
        self._answers[ref] = answer, timer
        await self._write(json.dumps({"type": kind, "ref": ref, **fields}, separators=(",", ":")))
        return answer

    async def _write(self, text: str) -> None:
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(text)

    async def _stay_connected(self, ports: Sequence[int]) -> None:
        for port in itertools.cycle(ports):
            if not self._failures or await _is_up(port):
                self._cause = "not accepted"
                await self._converse(port)
                self.drops.append(self._cause)
            pause_s = min(0.1 * 2 ** min(self._failures, 10), self.longest_pause_s)
            self._failures += 1
            await asyncio.sleep(pause_s * random.uniform(0.5, 1))

    async def _converse(self, port: int) -> None:
        began_s, self._silence_s = self._loop.time(), FIRST_NEWS_WITHIN_S
        try:
            async with dial(port, self.session, open_timeout=self._silence_s) as self._socket:
                self._cause = "closed"
                self._expect_news(began_s)
                async for text in self._socket:
                    await self._take(self._parse(text))
        except (OSError, WebSocketException):
            pass
        finally:
            self._socket, self.connected = None, False
            if self._silence:
                self._silence.cancel()
            for ref in list(self._answers):
                self._settle(ref, LOST)
            self._lost()

    async def _take(self, message: Message) -> None:
        if message["type"] == "ping":
            self._silence_s = message["next_ms"] / 1000 + PING_LATE_S
            await self._write('{"type":"pong"}')
        self._expect_news(self._loop.time())
        if not self.connected:
            self.connected, self._failures = True, 0
            await self._watch()
        if message.get("ref") in self._answers:
            self._settle(message["ref"], message.get("code"))
        await self._receive(message)

    def _settle(self, ref: int, refusal: str | None) -> None:
        answer, timer = self._answers.pop(ref)
        timer.cancel()
        answer.set_result(refusal)

    def _expect_news(self, since_s: float) -> None:
        if self._silence:
            self._silence.cancel()
        self._silence = self._loop.call_at(since_s + self._silence_s, self._drop_unless_heard)

    def _drop_unless_heard(self) -> None:
        """If this process was the one that stood still, the news is waiting to be read."""
        self._silence = self._loop.call_later(0.001, self._drop, "silent")

    def _drop(self, cause: str) -> None:
        if self._socket:
            self._cause = cause
            self._socket.transport.abort()


async def _is_up(port: int) -> bool:
    with suppress(OSError):
        async with asyncio.timeout(ANSWER_WITHIN_S):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            try:
                writer.write(_HEALTH)
                return (await reader.read()).startswith(b"HTTP/1.1 200")
            finally:
                writer.close()
    return False


def drops_of(connections: Iterable[Connection]) -> list[str]:
    return [cause for each in connections for cause in each.drops]


async def close_all(connections: Iterable[Connection]) -> None:
    await asyncio.gather(*(each.close() for each in connections))

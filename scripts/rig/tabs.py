"""A socket that behaves as the game page does."""

import asyncio
import itertools
import json
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

Message = dict[str, Any]
PATIENCE_S = 60


def dial(port: int, session: str = "", **options: Any) -> connect:
    return connect(
        f"ws://127.0.0.1:{port}/api/v1/socket/",
        origin=Origin(f"http://127.0.0.1:{port}"),
        additional_headers={"Cookie": f"sessionid={session}"} if session else None,
        proxy=None,
        compression=None,
        ping_interval=None,
        close_timeout=1,
        **options,
    )


class Tab:
    """Answers heartbeats, follows a game and its series, and reconnects to the next port."""

    def __init__(self, ports: Sequence[int], game: str, session: str = "") -> None:
        self.game, self.session = game, session
        self.state: Message = {}
        self.state_at_s = 0.0
        self.rematch: Message = {}
        self.latest_game = game
        self.match_goes_on = False
        self.disconnections = 0
        self.on_state: Callable[[Message], None] | None = None
        self._socket: ClientConnection | None = None
        self._refs = itertools.count(1)
        self._answers: dict[int, asyncio.Future[str | None]] = {}
        self._news = asyncio.Event()
        self._task = asyncio.create_task(self._stay_connected(ports))

    async def ask(self, kind: str, **fields: Any) -> str | None:
        """The refusal's code, "disconnected", or None when it was done."""
        if self._socket is None:
            return "disconnected"
        ref = next(self._refs)
        answer = self._answers[ref] = asyncio.Future[str | None]()
        await self._send(kind, ref=ref, **fields)
        return await answer

    async def until(self, condition: Callable[[], object], within_s: float = PATIENCE_S) -> None:
        async with asyncio.timeout(within_s):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def ready(self) -> None:
        await self.until(lambda: self.state)

    async def go_to(self, game: str) -> None:
        self.game, self.state, self.rematch = game, {}, {}
        await self._watch()

    def set_reading(self, reading: bool) -> None:
        if self._socket:
            transport = self._socket.transport
            (transport.resume_reading if reading else transport.pause_reading)()

    async def close(self) -> None:
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task

    async def _send(self, kind: str, **fields: Any) -> None:
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(json.dumps({"type": kind, **fields}, separators=(",", ":")))

    async def _watch(self) -> None:
        await self._send("watch", game=self.game)
        await self._send("watch_series", game=self.game)

    async def _stay_connected(self, ports: Sequence[int]) -> None:
        for port in itertools.cycle(ports):
            try:
                async with dial(port, self.session) as self._socket:
                    await self._watch()
                    async for text in self._socket:
                        await self._receive(json.loads(text))
            except (OSError, WebSocketException):
                pass
            self._socket = None
            self.disconnections += 1
            while self._answers:
                self._answers.popitem()[1].set_result("disconnected")
            await asyncio.sleep(0.25)

    async def _receive(self, message: Message) -> None:
        kind = message["type"]
        if kind == "ping":
            await self._send("pong")
            if (message["versions"].get("game") or 0) > self.state.get("version", 0):
                await self._watch()
            return
        if kind == "game" and message["id"] == self.game:
            if message["version"] > self.state.get("version", 0):
                self.state, self.state_at_s = message, time.perf_counter()
                if self.on_state:
                    self.on_state(message)
        elif kind == "rematches":
            self.rematch = next((r for r in message["rematches"] if r["game"] == self.game), {})
        elif kind == "series":
            self.latest_game = message["latest"]["game"]
            self.match_goes_on = any(not match["ending"] for match in message["matches"])
        elif answer := self._answers.pop(message.get("ref") or 0, None):
            answer.set_result(message.get("code"))
        elif kind == "refused" and message["code"] == "unavailable":
            asyncio.get_running_loop().call_later(1, self._reconnect)
        self._news.set()

    def _reconnect(self) -> None:
        if self._socket:
            self._socket.transport.abort()


async def close_all(tabs: Iterable[Tab]) -> None:
    await asyncio.gather(*(tab.close() for tab in tabs))

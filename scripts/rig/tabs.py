"""A socket that behaves as the game page does."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Any

from scripts.rig.connection import LOST, Connection, Message, close_all

__all__ = ["PATIENCE_S", "Message", "Tab", "close_all"]

PATIENCE_S = 60


class Tab(Connection):
    """Follows a game and its series."""

    longest_pause_s = 1.0

    def __init__(self, ports: Sequence[int], game: str, session: str = "") -> None:
        super().__init__(ports, session)
        self.game = game
        self.state: Message = {}
        self.state_at_s = 0.0
        self.is_fresh = False
        """Whether `state` has been confirmed over the present socket."""
        self.rematch: Message = {}
        self.latest_game = game
        self.match_goes_on = False
        self.on_state: Callable[[Message], None] | None = None
        self._news = asyncio.Event()

    async def insist(self, kind: str, *, unless: Callable[[], object], **fields: Any) -> None:
        """A command that must be done. If its answer is lost, `unless` tells whether it was."""
        while (refusal := await self.ask(kind, **fields)) == LOST:
            await self.until(lambda: self.is_fresh)
            if unless():
                return
        # One that was sent twice may have been overtaken by its first copy.
        if refusal and not (self.disconnections and unless()):
            raise RuntimeError(f"A legal command was refused: {refusal}")

    async def play(self, move: str) -> None:
        ply = len(self.state["moves"])

        def is_shown() -> bool:
            return len(self.state["moves"]) > ply

        await self.insist("move", unless=is_shown, game=self.game, ply=ply, move=move)
        await self.until(is_shown)

    async def until(self, condition: Callable[[], object], within_s: float = PATIENCE_S) -> None:
        if condition():
            return
        async with asyncio.timeout(within_s):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def ready(self) -> None:
        await self.until(lambda: self.state)

    async def go_to(self, game: str) -> None:
        self.game, self.state, self.rematch = game, {}, {}
        self.latest_game = game
        await self._watch()

    async def _watch(self) -> None:
        await self._send("watch", game=self.game)
        await self._send("watch_series", game=self.game)

    def _lost(self) -> None:
        self.is_fresh = False

    async def _receive(self, message: Message) -> None:
        kind = message["type"]
        if kind == "ping":
            if (message["versions"].get("game") or 0) > self.state.get("version", 0):
                await self._watch()
            return
        if kind == "game" and message["id"] == self.game:
            self.is_fresh = True
            if message["version"] > self.state.get("version", 0):
                self.state, self.state_at_s = message, time.perf_counter()
                if self.on_state:
                    self.on_state(message)
        elif kind == "rematches":
            self.rematch = next((r for r in message["rematches"] if r["game"] == self.game), {})
        elif kind == "series":
            self.latest_game = message["latest"]["game"]
            self.match_goes_on = any(not match["ending"] for match in message["matches"])
        elif kind == "refused" and message["code"] == "unavailable":
            # It may have been a `watch`.
            self._loop.call_later(1, self._watch_again)
        self._news.set()

    def _watch_again(self) -> None:
        self._watching = asyncio.create_task(self._watch())

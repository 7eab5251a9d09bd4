"""A class at the analysis board, all on one address."""

import asyncio
import json
import random
import time

from games.rules.mangala import MANGALA
from games.rules.position_text import write_position
from scripts.rig.web import Browser

PUPILS = 30
LOOKS_FOR_S = 6
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.24, 0.9


class Analysts:
    """Each plays on at random, and asks about every position as the page does."""

    def __init__(self, port: int) -> None:
        self._browsers = [Browser(port) for _ in range(PUPILS)]
        self._chance = random.Random(1)
        self.positions = 0
        self.answered = 0

    async def begin(self) -> None:
        self._stop = stop = asyncio.Event()
        self._all = asyncio.gather(*(self._play_on(browser, stop) for browser in self._browsers))

    async def end(self) -> str:
        self._stop.set()
        await self._all
        return f"{self.answered} of {self.positions} positions got values"

    async def _play_on(self, browser: Browser, stop: asyncio.Event) -> None:
        await asyncio.sleep(self._chance.uniform(0, LOOKS_FOR_S))
        position = MANGALA.start(0)
        while not stop.is_set():
            for _ in range(3):
                move = self._chance.choice(MANGALA.legal_moves(position))
                position = MANGALA.play(position, move).position
                position = MANGALA.start(0) if position.side is None else position
            await self._look(browser, f"/analysis/values/?position={write_position(position)}")

    async def _look(self, browser: Browser, path: str) -> None:
        until_s, pause_s = time.monotonic() + LOOKS_FOR_S, FIRST_PAUSE_S
        status, body = await browser.request(path, {})
        answer = json.loads(body)
        if status != 200 and answer["code"] != "position_in_play":
            raise RuntimeError(f"Asking for analysis got the status {status}")
        while (values := answer.get("values")) and not values["done"]:
            pause_s = max(pause_s, answer["pause_ms"] / 1000) if values["pits"] else pause_s
            if time.monotonic() + pause_s > until_s:
                break
            await asyncio.sleep(pause_s)
            pause_s = min(2 * pause_s, LONGEST_PAUSE_S)
            answer = json.loads((await browser.request(path))[1])
        if values:
            self.positions += 1
            self.answered += bool(values["pits"])
        await asyncio.sleep(max(0, until_s - time.monotonic()))

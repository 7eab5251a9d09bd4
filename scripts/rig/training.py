"""A class at its puzzles, and a few people at analysis boards, all from one address."""

import asyncio
import json
import random
import re

from games.rules.mangala import MANGALA
from games.rules.position_text import write_position
from scripts.rig.tabs import Tab
from scripts.rig.web import Browser

SOLVERS, ANALYSTS = 30, 5
A_PUZZLE_S, A_POSITION_S = 10, 5


class Training:
    def __init__(self, port: int, owners: list[Tab]) -> None:
        """Each of `owners` has a finished game, to make puzzles from."""
        self._port, self._owners, self._rng = port, owners, random.Random(1)
        self.puzzles = self.positions = self.games = 0

    async def go_on(self, stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as people:
            for place in range(SOLVERS):
                people.create_task(self._solve(stop, after_s=A_PUZZLE_S * place / SOLVERS))
            for place in range(ANALYSTS):
                people.create_task(self._analyse(stop, after_s=A_POSITION_S * place / ANALYSTS))
            people.create_task(self._learn_from_mistakes(stop))

    async def _solve(self, stop: asyncio.Event, *, after_s: float) -> None:
        browser = Browser(self._port)
        await asyncio.sleep(after_s)
        while not stop.is_set():
            address = await browser.expect(302, "/puzzles/next/")
            moves = "".join(re.findall(r'"right": "(\d)"', await browser.expect(200, address)))
            await browser.expect(200, f"{address}try/", {"moves": moves})
            self.puzzles += 1
            await asyncio.sleep(A_PUZZLE_S)

    async def _analyse(self, stop: asyncio.Event, *, after_s: float) -> None:
        browser = Browser(self._port)
        await asyncio.sleep(after_s)
        while not stop.is_set():
            position = MANGALA.start(0)
            # No game of the benchmark is likely to stand there, and none is over so soon.
            for _ in range(8):
                move = self._rng.choice(MANGALA.legal_moves(position))
                position = MANGALA.play(position, move).position
            path = f"/analysis/values/?position={write_position(position)}"
            status, _ = await browser.request(path, {})
            for _ in range(2 * A_POSITION_S):
                await asyncio.sleep(0.5)
                await browser.request(path)
            self.positions += status == 200

    async def _learn_from_mistakes(self, stop: asyncio.Event) -> None:
        while not stop.is_set() and self.games < len(self._owners):
            tab = self._owners[self.games]
            browser = Browser(self._port, tab.session)
            answer = await browser.expect(200, f"/game/{tab.game}/puzzles/ask/", {})
            self.games += json.loads(answer)["puzzles"] is not None
            await asyncio.sleep(1)

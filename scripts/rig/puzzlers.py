"""A class at its puzzles, all on one address."""

import asyncio
import json
import re

from scripts.rig.tabs import Tab
from scripts.rig.web import Browser

SOLVERS, A_PUZZLE_S = 30, 10


class Puzzlers:
    def __init__(self, port: int, owners: list[Tab]) -> None:
        """Each of `owners` has a finished game, to make puzzles from."""
        self._port, self._owners = port, owners
        self.puzzles = self.games = self.guarded = 0

    async def go_on(self, stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as people:
            for place in range(SOLVERS):
                people.create_task(self._solve(stop, after_s=A_PUZZLE_S * place / SOLVERS))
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

    async def _learn_from_mistakes(self, stop: asyncio.Event) -> None:
        while not stop.is_set() and self.games < len(self._owners):
            tab = self._owners[self.games]
            browser = Browser(self._port, tab.session)
            answer = json.loads((await browser.request(f"/game/{tab.game}/puzzles/ask/", {}))[1])
            if answer.get("code") == "position_in_play":
                self.guarded += 1
            else:
                self.games += answer["puzzles"] is not None
            await asyncio.sleep(1)

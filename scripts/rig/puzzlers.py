"""A class at its puzzles and reviews, all on one address."""

import asyncio
import itertools
import json
import re
import time
from contextlib import suppress
from statistics import median

from scripts.rig.tabs import Message
from scripts.rig.web import Browser, Form

SOLVERS, A_TURN_S = 40, 10
# As in static/js/review/feed.js.
_FIRST_PAUSE_S, _LONGEST_PAUSE_S, _LONGEST_PAUSE_FOR_BETTER_S = 0.12, 0.8, 2.5


class Puzzlers:
    """In each turn a pupil solves a puzzle, and half a turn later opens their game's review."""

    def __init__(self, port: int, owners: list[tuple[str, str]]) -> None:
        """Each of `owners` is a session and a finished game."""
        self._owners = [(Browser(port, session), game) for session, game in owners]
        self.puzzles = self.asked = self.reviews = self.games = self.guarded = 0
        self._shown_after_s: dict[str, float] = {}

    async def begin(self) -> None:
        self._all = asyncio.create_task(self._go_on())

    async def end(self) -> str:
        self._all.cancel()
        with suppress(asyncio.CancelledError):
            await self._all
        waits_s = self._shown_after_s.values()
        return (
            f"{self.puzzles} solved; of {self.asked} reviews, {len(waits_s)} shown after a median "
            f"{median(waits_s or [0]):.1f} s and {self.reviews} done; "
            f"{self.games} games made into puzzles, {self.guarded} guarded"
        )

    async def _go_on(self) -> None:
        count = len(self._owners)
        async with asyncio.TaskGroup() as people:
            people.create_task(self._learn_from_mistakes())
            for place in itertools.cycle(range(count)):
                people.create_task(self._solve(self._owners[place][0]))
                await asyncio.sleep(A_TURN_S / count / 2)
                people.create_task(self._review(*self._owners[place - count // 2]))
                await asyncio.sleep(A_TURN_S / count / 2)

    async def _solve(self, browser: Browser) -> None:
        address = await browser.expect(302, "/puzzles/next/")
        moves = "".join(re.findall(r'"right": "(\d)"', await browser.expect(200, address)))
        await browser.expect(200, f"{address}try/", {"moves": moves})
        self.puzzles += 1

    async def _review(self, browser: Browser, game: str) -> None:
        self.asked += 1
        path, pause_s, began_s = f"/game/{game}/review/", _FIRST_PAUSE_S, time.monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(A_TURN_S):
                await browser.request(path)
                answer = await self._ask(browser, f"{path}values/", {})
                while answer and not answer["review"]["done"]:
                    if shown := answer["review"]["verdicts"]:
                        self._shown_after_s.setdefault(game, time.monotonic() - began_s)
                    most_s = _LONGEST_PAUSE_FOR_BETTER_S if shown else _LONGEST_PAUSE_S
                    await asyncio.sleep(min(pause_s, most_s))
                    pause_s *= 1.4
                    answer = await self._ask(browser, f"{path}values/", None)
                if answer:
                    self.reviews += 1
                    self._shown_after_s.setdefault(game, time.monotonic() - began_s)

    async def _learn_from_mistakes(self) -> None:
        for browser, game in self._owners:
            while answer := await self._ask(browser, f"/game/{game}/puzzles/ask/", {}):
                await asyncio.sleep(1)
                if answer["puzzles"] is not None:
                    self.games += 1
                    break

    async def _ask(self, browser: Browser, path: str, form: Form | None) -> Message | None:
        """None while a live game has one of this game's positions."""
        status, body = await browser.request(path, form)
        answer: Message = json.loads(body)
        if answer.get("code") == "position_in_play":
            self.guarded += 1
            return None
        if status != 200:
            raise RuntimeError(f"{path} got the status {status}: {body[:300]}")
        return answer

"""The benchmark's measure of a round's start, and of what it does to other games."""

import asyncio
import time
from collections.abc import Callable
from statistics import mean
from typing import Any

from scripts.rig.apart import apart
from scripts.rig.events import OTHER_MOVES_PER_S, Bystanders
from scripts.rig.hall import Entrant, Organiser, everyone
from scripts.rig.load import drive, seat
from scripts.rig.report import Report
from scripts.rig.sites import new_site
from scripts.rig.speed import LONG_CLOCK_S, SETTINGS, finish
from scripts.rig.web import Browser

SMALL, LARGE = 32, 256
# The first only warms the server up. A small round is on each side of the large one.
BOARDS = (4, SMALL, LARGE, SMALL)
_AT_ONCE = 4


class Halls:
    """Events whose entrants go from the waiting page to their board, and stay there."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._entrants: list[Entrant] = []
        self._tasks: list[asyncio.Task[None]] = []

    async def gather(self, event: dict[str, Any]) -> None:
        self._organiser = Organiser(Browser(self._port, event["organiser"]), event["code"])
        self._hall = [Entrant(self._port, event["code"], "", each) for each in event["sessions"]]
        self._entrants += self._hall
        for first in range(0, len(self._hall), _AT_ONCE):
            arriving = self._hall[first : first + _AT_ONCE]
            self._tasks += (asyncio.create_task(each.sit_down()) for each in arriving)
            await self._until(arriving, lambda each: each.is_waiting)

    async def start(self) -> float:
        """The seconds from the press until the last player has their game."""
        async with self._organiser.at_desk() as desk:
            pressed_s = time.perf_counter()
            await self._organiser.start(desk)
            await self._until(self._hall, lambda each: bool(each.seated_at_s))
        return max(each.seated_at_s[0] for each in self._hall) - pressed_s

    async def drops(self) -> list[str]:
        return [cause for each in self._entrants for cause in each.drops]

    async def _until(self, entrants: list[Entrant], condition: Callable[[Entrant], bool]) -> None:
        """Raises the error of anyone who could not go on."""
        waiting = asyncio.create_task(everyone(entrants, condition))
        done, _ = await asyncio.wait([waiting, *self._tasks], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()


async def rounds(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **SETTINGS) as site:
        seatings, *events = await site.all_records(
            ("pairs", {"count": 100, "midway": True, "clock_s": LONG_CLOCK_S}),
            *(("event", {"entrants": 2 * boards, "clock": "10+5"}) for boards in BOARDS),
        )
        server = await site.add_server()
        pairs = await seat(server, seatings)
        await drive(server, pairs, per_s=OTHER_MOVES_PER_S, for_s=2)
        others, took_s = Bystanders(server, pairs, idle_for_s=for_s), dict[int, list[float]]()
        async with apart(Halls, server.port) as halls:
            for boards, event in zip(BOARDS, events, strict=True):
                await halls.call("gather", event)
                if boards == LARGE:
                    await others.play_alone()
                start_s = await others.play_during(str(boards), halls.call("start"))
                took_s.setdefault(boards, []).append(start_s)
            await others.play_alone()
            large_s, small_s = took_s[LARGE][0], took_s[SMALL]
            name = f"A round of {LARGE} boards starts ÷ one of {SMALL}"
            detail = f"{large_s:.1f} s against {small_s[0]:.2f} and {small_s[1]:.2f}"
            report.at_most(name, round(large_s / mean(small_s), 2), 8, "x", detail)
            (busy,), (before, after) = others.windows[str(LARGE)], others.windows["idle"]
            name = "Others' p99 during that start ÷ none"
            report.ratio(name, busy.percentile(99), (before + after).percentile(99), 2)
            await finish(site, pairs, report, drops=await halls.call("drops"))

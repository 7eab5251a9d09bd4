"""The benchmark's measures of more sockets and more processes."""

import asyncio
from dataclasses import dataclass
from functools import reduce
from operator import add
from statistics import median
from typing import Self

import psutil

from scripts.rig.apart import apart
from scripts.rig.connection import Connection, Message, drops_of
from scripts.rig.load import Opponents, Window, drive, seat
from scripts.rig.moves import MANY
from scripts.rig.report import Report
from scripts.rig.sites import Server, Site, cpu_s_of, new_site
from scripts.rig.speed import LONG_CLOCK_S, MOVES_PER_S, SETTINGS, finish
from scripts.rig.tabs import PATIENCE_S

IDLE, WORKERS = 8000, 4
_AT_ONCE, _RESTING_S, _TURNS = 50, 16, 3
_PLAYING = ("pairs", {"count": MANY // 2, "midway": True, "clock_s": LONG_CLOCK_S})


class HomeTab(Connection):
    def __init__(self, port: int, session: str) -> None:
        super().__init__([port], session)
        self.listings = 0
        self.has_listing = asyncio.Event()

    async def _watch(self) -> None:
        await self._send("list_games")

    def _parse(self, text: str | bytes) -> Message:
        """Reading thousands of lists would take a core from the server."""
        is_listing = isinstance(text, str) and text.startswith('{"type":"listing"')
        return {"type": "listing"} if is_listing else super()._parse(text)

    async def _receive(self, message: Message) -> None:
        if message["type"] == "listing":
            self.listings += 1
            self.has_listing.set()


class Idlers:
    """Members who have the home page open."""

    def __init__(self, port: int) -> None:
        self._port, self._tabs = port, list[HomeTab]()

    async def arrive(self, sessions: list[str]) -> None:
        async def one_by_one(share: list[str]) -> None:
            for session in share:
                self._tabs.append(tab := HomeTab(self._port, session))
                await asyncio.wait_for(tab.has_listing.wait(), PATIENCE_S)

        await asyncio.gather(*(one_by_one(sessions[i::_AT_ONCE]) for i in range(_AT_ONCE)))

    async def listings(self) -> int:
        return sum(tab.listings for tab in self._tabs)

    async def drops(self) -> list[str]:
        return drops_of(self._tabs)


async def crowd(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **SETTINGS) as site:
        seatings, sessions = await site.all_records(_PLAYING, ("members", {"count": IDLE}))
        server = await site.add_server()
        pairs = await seat(server, seatings)
        async with apart(Idlers, server.port) as idlers:
            await drive(server, pairs, per_s=MOVES_PER_S, for_s=3)
            alone = await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s)
            alone_kb = server.memory_kb()
            await idlers.call("arrive", sessions)
            await drive(server, pairs, per_s=MOVES_PER_S, for_s=3)
            listings = await idlers.call("listings")
            crowded = await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s)
            listings = await idlers.call("listings") - listings
            each_kb = (server.memory_kb() - alone_kb) / IDLE
            name = f"CPU a move, {MANY + IDLE} ÷ {MANY} sockets"
            report.ratio(name, crowded.cpu_ms, alone.cpu_ms, 1.5)
            report.note("Move to opponent", f"{_delays(crowded)}, against {_delays(alone)}")
            report.note("An idle socket", f"{each_kb:.0f} KB, {listings / IDLE:.1f} lists of games")
            # A socket that fell silent at the end is given up only after its next ping was due.
            await asyncio.sleep(_RESTING_S)
            await finish(site, pairs, report, drops=await idlers.call("drops"))


@dataclass(frozen=True)
class _Side:
    """A server with all of its workers, their bots and their players."""

    site: Site
    server: Server
    pairs: list[Opponents]
    windows: list[Window]

    @classmethod
    async def seated(cls, site: Site, count: int) -> Self:
        (seatings,) = await site.all_records(_PLAYING)
        server = await site.add_server(workers=count)
        pairs = await seat(server, seatings)
        await drive(server, pairs, per_s=MOVES_PER_S, for_s=4)
        return cls(site, server, pairs, [])

    @property
    def serving(self) -> list[psutil.Process]:
        return [*map(psutil.Process, self.server.workers.values())] or [self.server.process]

    def cpu_s(self) -> float:
        return cpu_s_of(self.server.family)

    def summary(self) -> str:
        spread = ", ".join(str(_sockets_of(each, self.server.port)) for each in self.serving)
        bots = sum(map(_is_bot, {*self.server.family} - {self.server.process, *self.serving}))
        return f"sockets {spread}; {bots} bot processes; {_delays(reduce(add, self.windows))}"


async def workers(way: str, report: Report, for_s: float) -> None:
    if way != "services":
        report.note("Workers", "need PostgreSQL and Redis")
        return
    async with new_site("services", **SETTINGS) as one, new_site("services", **SETTINGS) as other:
        sides = [await _Side.seated(one, 1), await _Side.seated(other, WORKERS)]
        # In turns, so that a change in the machine's speed falls on both alike.
        for _ in range(_TURNS):
            for side in sides:
                side.windows.append(await drive(side, side.pairs, per_s=MOVES_PER_S, for_s=for_s))
        for side in sides:
            report.note(f"With {len(side.serving)} of them", side.summary())
            await finish(side.site, side.pairs, report)
    turns = zip(sides[1].windows, sides[0].windows, strict=True)
    cpu_ms = [(several.cpu_ms, single.cpu_ms) for several, single in turns]
    report.ratios(f"CPU a move over all processes, {WORKERS} ÷ 1", median, cpu_ms, 1.25)


def _sockets_of(process: psutil.Process, port: int) -> int:
    return sum(bool(each.raddr) and each.laddr.port == port for each in process.net_connections())


def _is_bot(process: psutil.Process) -> bool:
    return "--multiprocessing-fork" in process.cmdline()


def _delays(window: Window) -> str:
    return f"p50 {window.percentile(50):.1f} ms, p99 {window.percentile(99):.0f} ms"

"""The benchmark's whole tournaments, on screens and on wood."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import reduce
from operator import add
from statistics import median
from typing import Any, TypeVar

from scripts.rig import speed
from scripts.rig.audit import RESULTS
from scripts.rig.hall import PAIRING_PATIENCE_S, ROUNDS, Entrant, EventTab, Organiser, everyone
from scripts.rig.load import Opponents, Window, drive, seat
from scripts.rig.report import Report
from scripts.rig.sites import Server, Site, new_site
from scripts.rig.tabs import PATIENCE_S
from scripts.rig.web import Browser

T = TypeVar("T")

SCHOOL, TOWN = 128, 1050
JOINS_PER_S, RESULTS_PER_S, OTHER_MOVES_PER_S = 4, 1, 50
ORGANISERS_PAGES = ("desk", "players", "rounds", "standings", "table", "projector", "log")


@dataclass
class Times:
    """In seconds, for each round."""

    pair: list[float] = field(default_factory=list)
    start: list[float] = field(default_factory=list)
    standings: list[float] = field(default_factory=list)
    standings_again: list[float] = field(default_factory=list)

    async def draw_standings(self, organiser: Organiser) -> None:
        self.standings.append(await organiser.draw_standings())
        self.standings_again.append(await organiser.draw_standings())

    def tell(self, event: str, report: Report) -> None:
        for name, each_s in vars(self).items():
            rounds = " ".join(f"{s:.2f}" for s in each_s)
            text = f"median {median(each_s):.2f} s, longest {max(each_s):.2f} s  ({rounds})"
            report.note(f"{event}: {name.replace('_', ' ')}", text)


@dataclass
class Bystanders:
    """People in games that have nothing to do with the event."""

    server: Server
    pairs: list[Opponents]
    idle_for_s: float
    windows: dict[str, list[Window]] = field(default_factory=dict)

    async def play_alone(self) -> None:
        await self._play("idle", self.idle_for_s, lambda: False)

    async def play_during(self, name: str, work: Coroutine[Any, Any, T]) -> T:
        async with asyncio.TaskGroup() as tasks:
            task = tasks.create_task(work)
            await self._play(name, PAIRING_PATIENCE_S, task.done)
        return task.result()

    async def _play(self, name: str, for_s: float, until: Callable[[], bool]) -> None:
        window = await drive(
            self.server, self.pairs, per_s=OTHER_MOVES_PER_S, for_s=for_s, until=until
        )
        self.windows.setdefault(name, []).append(window)

    def tell(self, report: Report) -> None:
        idle, pairing, results = (
            reduce(add, self.windows[name]) for name in ("idle", "pairing", "results")
        )
        for share in (50, 99):
            name = f"Others' moves, pairing {TOWN} ÷ idle, p{share}"
            report.ratio(name, pairing.percentile(share), idle.percentile(share), 2)
        for name, window in (("idle", idle), ("pairing", pairing), ("entering results", results)):
            p50, p99, longest = map(window.percentile, (50, 99, 100))
            text = f"p50 {p50:.1f} ms, p99 {p99:.0f} ms, longest {longest:.0f} ms"
            report.note(f"Others' moves, {name}", f"{text}, of {len(window.delays_ms)}")


async def tournaments(way: str, report: Report, for_s: float) -> None:
    await on_screens(way, report)
    await on_wood(way, report, for_s)


async def on_screens(way: str, report: Report) -> None:
    async with new_site(way) as site:
        (session,) = await site.records("members", count=1)
        server = await site.add_server()
        organiser = await Organiser.create(Browser(server.port, session), on_wood=False)
        entrants = [Entrant(server.port, organiser.code, f"Pupil {n}") for n in range(SCHOOL)]
        times = Times()
        async with organiser.at_desk() as desk, asyncio.TaskGroup() as hall:
            for entrant in entrants:
                hall.create_task(entrant.take_part())
                await asyncio.sleep(1 / JOINS_PER_S)
            for number in range(1, ROUNDS + 1):
                await _round_on_screens(organiser, desk, entrants, number, times)
        times.tell(f"{SCHOOL} on screens", report)
        await _check_games(site, organiser.code, entrants, report)


async def _round_on_screens(
    organiser: Organiser, desk: EventTab, entrants: list[Entrant], number: int, times: Times
) -> None:
    await everyone(entrants, lambda each: each.is_waiting)
    times.pair.append(await organiser.pair(desk, number))
    pressed_s = time.perf_counter()
    await organiser.start(desk)
    await everyone(entrants, lambda each: len(each.seated_at_s) == number)
    times.start.append(max(each.seated_at_s[-1] for each in entrants) - pressed_s)
    await desk.until(
        lambda: "/do/pair/" in desk.html or desk.event["state"] == "finished", 5 * PATIENCE_S
    )
    await times.draw_standings(organiser)


async def _check_games(site: Site, code: str, entrants: list[Entrant], report: Report) -> None:
    """Against the stored games, and those against what each player was shown."""
    boards = await site.records("boards", code=code)
    games = {board["game"]["id"]: board["game"] for board in boards if board["game"]}
    right = sum(
        outcome["ending"] == "played_out" and board["result"] == RESULTS[outcome["winner"]]
        for board in boards
        if (outcome := (board["game"] or {}).get("outcome"))
    )
    misled = sum(
        any(games.get(game, {}).get(part) != shown[part] for part in ("moves", "outcome"))
        for entrant in entrants
        for game, shown in entrant.endings.items()
    )
    wrong = max(len(boards), ROUNDS * SCHOOL // 2) - right + misled
    problems = wrong + sum(len(each.drops) for each in entrants) + len(site.tracebacks())
    moves = sum(len(game["moves"]) for game in games.values())
    detail = f"{len(games)} games, {moves} moves {' '.join(site.tracebacks())}"
    report.at_most("Results wrong, sockets dropped, errors logged", problems, 0, "", detail)


async def on_wood(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **speed.SETTINGS) as site:
        (session,) = await site.records("members", count=1)
        seatings = await site.records("pairs", count=100, midway=True, clock_s=3 * 60 * 60)
        server = await site.add_server()
        browser, pairs = Browser(server.port, session), await seat(server, seatings)
        small = await _event_on_wood(site, browser, SCHOOL, None, report)
        await drive(server, pairs, per_s=OTHER_MOVES_PER_S, for_s=4)
        others = Bystanders(server, pairs, idle_for_s=for_s / 4)
        large = await _event_on_wood(site, browser, TOWN, others, report)
        growth = max(large[page] - small[page] for page in small)
        detail = ", ".join(f"{page} {small[page]}/{large[page]}" for page in small)
        report.at_most(f"A page's queries, {TOWN} − {SCHOOL} entrants", growth, 0, "", detail)
        others.tell(report)
        await speed.finish(site, pairs, report)


async def _event_on_wood(
    site: Site, browser: Browser, size: int, others: Bystanders | None, report: Report
) -> dict[str, int]:
    """Returns each page's queries in the last round."""
    organiser, times = await Organiser.create(browser, on_wood=True, pasted=size - 1), Times()
    with_phone = Entrant(browser.port, organiser.code, "Latecomer")
    await with_phone.join()
    for number in range(1, ROUNDS + 1):
        async with organiser.at_desk() as desk:
            if others:
                await others.play_alone()
            pairing = organiser.pair(desk, number)
            times.pair.append(await (others.play_during("pairing", pairing) if others else pairing))
            times.start.append(await organiser.start(desk))
            if others and number == ROUNDS:
                await others.play_during("results", _enter_at_desk(organiser, desk, report))
        if number == ROUNDS:
            queries = await _count_queries(site, organiser, with_phone)
        await organiser.enter_the_rest()
        await times.draw_standings(organiser)
    times.tell(f"{size} on wood", report)
    boards = await site.records("boards", code=organiser.code)
    right = sum(board["result"] == organiser.entered.get(board["id"]) for board in boards)
    wrong = max(len(boards), ROUNDS * size // 2) - right
    report.at_most(f"{size} on wood: results missing or wrong", wrong, 0, "", f"of {len(boards)}")
    return queries


async def _enter_at_desk(organiser: Organiser, desk: EventTab, report: Report) -> None:
    """At a person's pace, with the desk redrawn after each."""
    each_s = []
    for board in (await organiser.open_boards())[:20]:
        pressed_s = time.perf_counter()
        await organiser.enter(*board)
        await desk.refresh()
        each_s.append(time.perf_counter() - pressed_s)
        await asyncio.sleep(1 / RESULTS_PER_S - each_s[-1])
    text = f"median {median(each_s):.2f} s, longest {max(each_s):.2f} s"
    report.note(f"{TOWN} on wood: a result, and the desk again", text)


async def _count_queries(site: Site, organiser: Organiser, entrant: Entrant) -> dict[str, int]:
    session, path = organiser.browser.session, organiser.path
    pages = {
        "waiting": (entrant.browser.session, path),
        **{name: (session, f"{path}{name}/") for name in ORGANISERS_PAGES},
    }
    counts: dict[str, int] = await site.records("page_queries", pages=pages)
    return counts

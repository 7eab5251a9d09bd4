"""The benchmark's measures of a move, of the timers and of connecting, against the echo."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from scripts.rig.apart import Remote
from scripts.rig.floor import echo_floor
from scripts.rig.load import Opponents, Window, drive, seat
from scripts.rig.report import Report
from scripts.rig.sites import Server, new_site
from scripts.rig.speed import LONG_CLOCK_S, MOVES_PER_S, SETTINGS, finish
from scripts.rig.tabs import PATIENCE_S, Tab, close_all

FEW, MANY, RUNS, TIMED = 200, 2000, 3, 40
MOST = {"default": {"cpu": 3, "p50": 2.5, "p99": 5}, "services": {"cpu": 3.5, "p50": 3.5, "p99": 8}}


@dataclass(frozen=True)
class Run:
    ours: Window
    floor: Window


async def moves(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **SETTINGS) as site, echo_floor() as echo:
        seatings, hurried = await site.all_records(
            ("pairs", {"count": MANY // 2, "midway": True, "clock_s": LONG_CLOCK_S}),
            ("pairs", {"count": RUNS * TIMED, "hurried": True, "clock_s": LONG_CLOCK_S}),
        )
        server = await site.add_server()
        pairs = await seat(server, seatings[: FEW // 2])
        await echo.call("connect", FEW)
        await drive(server, pairs, per_s=MOVES_PER_S, for_s=3)
        few, few_kb = await _run(server, pairs, echo, for_s), server.memory_kb()

        pairs += await seat(server, seatings[FEW // 2 :], first_seed=FEW // 2)
        await echo.call("connect", MANY)
        await drive(server, pairs, per_s=MOVES_PER_S, for_s=3)
        runs, sizes_kb, timed, lateness = [], [], list[Opponents](), []
        for first in range(0, RUNS * TIMED, TIMED):
            runs.append(await _run(server, pairs, echo, for_s))
            sizes_kb.append(server.memory_kb())
            timed += await seat(server, hurried[first : first + TIMED])
            lateness.append(await _latest_timers_ms(server, pairs, timed[first:]))

        _tell(few, runs, MOST[way], report)
        report.at_most("Memory a socket", (sizes_kb[0] - few_kb) / (MANY - FEW), 40, " KB")
        for name, each_ms in zip(
            ("flag", "rematch timeout"), zip(*lateness, strict=True), strict=True
        ):
            detail = "by run: " + ", ".join(f"{ms:.0f}" for ms in each_ms)
            name = f"Latest {name} of {len(timed)}, under that load"
            report.at_most(name, max(each_ms), 500, " ms", detail)
        await finish(site, pairs + timed, report)
        await _all_return(server, pairs, echo, report)


async def _run(server: Server, pairs: list[Opponents], echo: Remote, for_s: float) -> Run:
    """The echo before and after, so that a drift in the machine's speed falls on both alike."""
    before = await echo.call("measure", MOVES_PER_S, for_s / 2)
    ours = await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s)
    return Run(ours, before + await echo.call("measure", MOVES_PER_S, for_s / 2))


def _tell(few: Run, runs: list[Run], most: dict[str, float], report: Report) -> None:
    def each(figure: Callable[[Window], float]) -> list[tuple[float, float]]:
        return [(figure(run.ours), figure(run.floor)) for run in runs]

    cpu_ms = each(lambda window: window.cpu_ms)
    report.ratio(f"CPU a move ÷ echo, {FEW} sockets", few.ours.cpu_ms, few.floor.cpu_ms, 7)
    report.ratios(f"CPU a move ÷ echo, {MANY} sockets", median, cpu_ms, most["cpu"])
    many_ms = median(run.ours.cpu_ms for run in runs)
    report.ratio(f"CPU a move, {MANY} ÷ {FEW} sockets", many_ms, few.ours.cpu_ms, 1.3)
    name = f"Move to opponent ÷ echo, {MANY} sockets"
    report.ratios(f"{name}, p50", median, each(lambda window: window.percentile(50)), most["p50"])
    report.ratios(
        f"{name}, worst p99", max, each(lambda window: window.percentile(99)), most["p99"]
    )


async def _all_return(server: Server, pairs: list[Opponents], echo: Remote, report: Report) -> None:
    """The echo goes second: in the meantime the site would take its players for offline."""
    started_s = time.perf_counter()
    tabs = [Tab([server.port], tab.game, tab.session) for pair in pairs for tab in pair.tabs]
    for tab in tabs:
        await tab.ready()
    waits_s = sorted(tab.state_at_s - started_s for tab in tabs)
    retries = sum(tab.disconnections for tab in tabs)
    await close_all(tabs)
    server.kill()
    floor_s = median([await echo.call("connect", len(tabs)) for _ in range(RUNS)])
    detail = (
        f"{waits_s[-1]:.1f} s against {floor_s:.1f}; "
        f"half in {median(waits_s):.1f} s, {retries} had to try again"
    )
    name = f"{len(tabs)} that connect at once have their game ÷ echo"
    report.at_most(name, round(waits_s[-1] / floor_s, 2), 3, "x", detail)


async def _latest_timers_ms(
    server: Server, pairs: list[Opponents], timed: list[Opponents]
) -> tuple[float, float]:
    """Of the flags, and of the rematch timeouts."""
    waits = asyncio.gather(*(_lateness_ms(each, after_s=0.11 * i) for i, each in enumerate(timed)))
    await drive(server, pairs, per_s=MOVES_PER_S, for_s=PATIENCE_S, until=waits.done)
    flags_ms, timeouts_ms = zip(*await waits, strict=True)
    return max(flags_ms), max(timeouts_ms)


async def _lateness_ms(pair: Opponents, *, after_s: float) -> tuple[float, float]:
    """From each deadline until a player hears of it."""
    tab = pair.tabs[0]
    await asyncio.sleep(after_s)
    await pair.move("1")
    flag_ms = tab.state["deadline"]["at"]
    await tab.until(lambda: tab.state["outcome"])
    flag_late_ms = time.time() * 1000 - flag_ms
    await tab.insist("ask_rematch", unless=lambda: tab.rematch.get("deadline"), game=tab.game)
    await tab.until(lambda: tab.rematch.get("deadline"))
    timeout_ms = tab.rematch["deadline"]
    await tab.until(lambda: tab.rematch["state"] == "unanswered")
    return flag_late_ms, time.time() * 1000 - timeout_ms

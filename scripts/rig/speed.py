"""The benchmark's measures of time."""

import asyncio
import itertools
import time
from typing import Any

from scripts.rig import web
from scripts.rig.analysts import PUPILS, Analysts
from scripts.rig.load import Opponents, Window, drive, echo_floor, require, seat
from scripts.rig.puzzlers import SOLVERS, Puzzlers
from scripts.rig.report import Report
from scripts.rig.sites import Server, Site, new_site
from scripts.rig.tabs import Tab, close_all

MOVES_PER_S = 100
# Seating a thousand games takes longer than players are normally given for a first move.
SETTINGS = {"MANGALA_FIRST_MOVE_SECONDS": "600", "MANGALA_REMATCH_SECONDS": "3"}


async def moves(way: str, report: Report, for_s: float) -> None:
    floors = {n: await echo_floor(n, per_s=MOVES_PER_S, for_s=for_s) for n in (200, 2000)}
    async with new_site(way, **SETTINGS) as site:
        seatings = await site.records("pairs", count=1000, midway=True)
        hurried = await site.records("pairs", count=40, hurried=True)
        server = await site.add_server()
        pairs, windows, memory_kb = list[Opponents](), {}, {}
        for sockets, floor in floors.items():
            pairs += await seat(server, seatings[len(pairs) : sockets // 2])
            await drive(server, pairs, per_s=MOVES_PER_S, for_s=4)
            windows[sockets] = ours = await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s)
            memory_kb[sockets] = server.memory_kb()
            report.ratio(f"CPU a move ÷ echo, {sockets} sockets", ours.cpu_ms, floor.cpu_ms, 7)
        report.ratio("CPU a move, 2000 ÷ 200 sockets", ours.cpu_ms, windows[200].cpu_ms, 1.3)
        for share, most in ((50, 8), (99, 15)):
            name = f"Move to opponent ÷ echo, 2000 sockets, p{share}"
            report.ratio(name, ours.percentile(share), floor.percentile(share), most)
        report.at_most("Memory a socket", (memory_kb[2000] - memory_kb[200]) / 1800, 60, " KB")

        timed = await seat(server, hurried)
        load = drive(server, pairs, per_s=MOVES_PER_S, for_s=12)
        waits = (_lateness_ms(pair, after_s=0.11 * i) for i, pair in enumerate(timed))
        _, lateness = await asyncio.gather(load, asyncio.gather(*waits))
        for name, late_ms in zip(
            ("flag", "rematch timeout"), zip(*lateness, strict=True), strict=True
        ):
            report.at_most(
                f"Latest {name} of {len(timed)}, under that load", max(late_ms), 500, " ms"
            )
        await finish(site, pairs + timed, report)
        await _all_return(server, pairs, report)


async def _all_return(server: Server, pairs: list[Opponents], report: Report) -> None:
    started_s = time.perf_counter()
    tabs = [Tab([server.port], tab.game, tab.session) for pair in pairs for tab in pair.tabs]
    for tab in tabs:
        await tab.ready()
    waits_s = sorted(tab.state_at_s - started_s for tab in tabs)
    text = f"half in {waits_s[len(tabs) // 2]:.1f} s, all in {waits_s[-1]:.1f} s"
    report.note(f"{len(tabs)} sockets that connect at once have their game", text)
    await close_all(tabs)


async def _lateness_ms(pair: Opponents, *, after_s: float) -> tuple[float, float]:
    """From each deadline until a player hears of it."""
    tab = pair.tabs[0]
    await asyncio.sleep(after_s)
    await pair.move("1")
    flag_ms = tab.state["deadline"]["at"]
    await tab.until(lambda: tab.state["outcome"])
    flag_late_ms = time.time() * 1000 - flag_ms
    require(await tab.ask("ask_rematch", game=tab.game))
    await tab.until(lambda: tab.rematch.get("deadline"))
    timeout_ms = tab.rematch["deadline"]
    await tab.until(lambda: tab.rematch["state"] == "unanswered")
    return flag_late_ms, time.time() * 1000 - timeout_ms


async def spectators(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **SETTINGS) as site:
        seatings = await site.records("pairs", count=1)
        server = await site.add_server()
        (pair,) = await seat(server, seatings)
        await drive(server, [pair], per_s=5, for_s=2)
        alone = await drive(server, [pair], per_s=5, for_s=for_s)
        for _ in range(500):
            pair.onlookers.append(Tab([server.port], pair.tabs[0].game))
            await pair.onlookers[-1].ready()
        watched = await drive(server, [pair], per_s=5, for_s=for_s)
        name = "Move to opponent, 500 spectators ÷ none, p50"
        report.ratio(name, watched.percentile(50), alone.percentile(50), 3)
        for tab in pair.onlookers:
            await tab.until(lambda tab=tab: tab.state == pair.tabs[0].state)  # type: ignore[misc]
        await finish(site, [pair], report)


async def bots(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **SETTINGS, MANGALA_SOLVER_STONES="") as site:
        seatings = await site.records("pairs", count=100, midway=True)
        against_bots = await site.records("pairs", count=20, bot="hard", midway=True)
        reviewed = await site.records("pairs", count=40, seed=1)
        server = await site.add_server()
        pairs, bot_pairs = await seat(server, seatings), await seat(server, against_bots)
        finished = await _played_out(server, reviewed)
        reviews = web.Reviews(server.port, [pair.tabs[0] for pair in finished])
        await reviews.warm_up()
        await drive(server, pairs, per_s=MOVES_PER_S, for_s=4)
        quiet, busy = [], []
        # In turns, so that a change in the machine's speed falls on both alike.
        for _ in range(2):
            quiet.append(await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s / 2))
            stop = asyncio.Event()
            async with asyncio.TaskGroup() as others:
                for i, pair in enumerate(bot_pairs):
                    others.create_task(_play_bot(pair, stop, after_s=i / len(bot_pairs)))
                others.create_task(reviews.keep_one_running(stop))
                busy.append(await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s / 2))
                stop.set()
            await reviews.wait_for_the_last()
        name = "People's p99, 20 bot games and a review ÷ none"
        with_bots, without = busy[0] + busy[1], quiet[0] + quiet[1]
        report.ratio(name, with_bots.percentile(99), without.percentile(99), 2)
        answered = sum(len(pair.acknowledged) for pair in bot_pairs)
        report.note("Meanwhile", f"{answered} moves against Hard, {reviews.finished - 1} reviews")
        await finish(site, pairs + bot_pairs + finished, report)


async def training(way: str, report: Report, for_s: float) -> None:
    async with new_site(way, **SETTINGS, MANGALA_SOLVER_STONES="") as site:
        seatings = await site.records("pairs", count=100, midway=True)
        reviewed = await site.records("pairs", count=20, seed=1)
        server = await site.add_server()
        pairs, finished = await seat(server, seatings), await _played_out(server, reviewed)
        await web.Reviews(server.port, [finished[0].tabs[0]]).warm_up()
        await drive(server, pairs, per_s=MOVES_PER_S, for_s=4)
        puzzlers = Puzzlers(server.port, [pair.tabs[0] for pair in finished])
        analysts = Analysts(server.port)
        quiet, busy, puzzled = list[Window](), list[Window](), list[Window]()
        for _ in range(2):
            quiet.append(await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s / 2))
            for windows, crowd in ((puzzled, puzzlers.go_on), (busy, analysts.keep_looking)):
                stop = asyncio.Event()
                async with asyncio.TaskGroup() as others:
                    others.create_task(crowd(stop))
                    windows.append(await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s / 2))
                    stop.set()
        name = f"People's p99, {PUPILS} analysis boards ÷ none"
        with_boards, without = busy[0] + busy[1], quiet[0] + quiet[1]
        report.ratio(name, with_boards.percentile(99), without.percentile(99), 2)
        report.note(
            "Meanwhile", f"{analysts.answered} of {analysts.positions} positions got values"
        )
        name, with_puzzles = f"People's p99, {SOLVERS} at puzzles ÷ none", puzzled[0] + puzzled[1]
        report.ratio(name, with_puzzles.percentile(99), without.percentile(99), 2)
        report.note(
            "Meanwhile",
            f"{puzzlers.puzzles} solved, {puzzlers.games} games used, {puzzlers.guarded} guarded",
        )
        await finish(site, pairs + finished, report)


async def _played_out(server: Server, seatings: list[dict[str, Any]]) -> list[Opponents]:
    # With the same seed, a live game could repeat one of these, and close its review.
    pairs = await seat(server, seatings, first_seed=10_000)
    await asyncio.gather(*map(_play_out, pairs))
    return pairs


async def _play_out(pair: Opponents) -> None:
    while not pair.tabs[0].state["outcome"]:
        await pair.move()
        await asyncio.sleep(0.06)


async def _play_bot(pair: Opponents, stop: asyncio.Event, *, after_s: float) -> None:
    """Takes a second over each move."""
    (tab,) = pair.tabs
    for pause_s in itertools.chain([after_s], itertools.repeat(1)):
        await tab.until(lambda: tab.state["turn"] != 1)
        await asyncio.sleep(pause_s)
        if stop.is_set():
            return
        await (pair.rematch() if tab.state["outcome"] else pair.move())


async def finish(site: Site, pairs: list[Opponents], report: Report) -> None:
    tabs = [tab for pair in pairs for tab in (*pair.tabs, *pair.onlookers)]
    dropped = sum(tab.disconnections for tab in tabs)
    await close_all(tabs)
    games = (await site.records("stored"))["games"]
    played = [each for pair in pairs for each in pair.acknowledged]
    lost = sum(games[game]["moves"][ply : ply + 1] != [move] for game, ply, move in played)
    ended = sum(bool(game["outcome"]) for game in games.values())
    problems = lost + dropped + len(site.tracebacks())
    detail = f"{len(played)} moves, {ended} games ended {' '.join(site.tracebacks())}"
    report.at_most("Moves lost, sockets dropped, errors logged", problems, 0, "", detail)

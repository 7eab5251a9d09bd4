"""The benchmark's measures of what spectators, bots and training cost the players."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any

from scripts.rig import web
from scripts.rig.analysts import PUPILS, Analysts
from scripts.rig.apart import apart
from scripts.rig.connection import drops_of
from scripts.rig.load import Opponents, Window, drive, seat
from scripts.rig.puzzlers import SOLVERS, Puzzlers
from scripts.rig.report import Report
from scripts.rig.sites import Server, Site, new_site
from scripts.rig.tabs import Tab, close_all

MOVES_PER_S = 100
LONG_CLOCK_S = 60 * 60
# Seating a thousand games takes longer than players are normally given for a first move.
SETTINGS = {"MANGALA_FIRST_MOVE_SECONDS": "600", "MANGALA_REMATCH_SECONDS": "3"}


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
        seatings, reviewed = await site.all_records(
            ("pairs", {"count": 100, "midway": True, "clock_s": LONG_CLOCK_S}),
            ("pairs", {"count": 1 + SOLVERS, "seed": 1}),
        )
        server = await site.add_server()
        pairs, finished = await seat(server, seatings), await _played_out(server, reviewed)
        await web.Reviews(server.port, [finished[0].tabs[0]]).warm_up()
        owners = [(pair.tabs[0].session, pair.tabs[0].game) for pair in finished[1:]]
        await drive(server, pairs, per_s=MOVES_PER_S, for_s=2)
        quiet, busy, meanwhile = list[Window](), dict[str, Window](), list[str]()
        # The pupils come last, since their reviews go on after them.
        for name, crowd in (
            (f"{PUPILS} analysis boards", apart(Analysts, server.port)),
            (f"{SOLVERS} at puzzles and reviews", apart(Puzzlers, server.port, owners)),
        ):
            async with crowd as others:
                quiet.append(await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s))
                await others.call("begin")
                busy[name] = await drive(server, pairs, per_s=MOVES_PER_S, for_s=for_s)
                meanwhile.append(await others.call("end"))
        without = (quiet[0] + quiet[1]).percentile(99)
        for (name, window), done in zip(busy.items(), meanwhile, strict=True):
            report.ratio(f"People's p99, {name} ÷ none", window.percentile(99), without, 2)
            report.note("Meanwhile", done)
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


async def finish(
    site: Site, pairs: list[Opponents], report: Report, *, drops: Sequence[str] = ()
) -> None:
    """`drops` are those of sockets other than the pairs'."""
    tabs = [tab for pair in pairs for tab in (*pair.tabs, *pair.onlookers)]
    dropped = Counter([*drops, *drops_of(tabs)])
    await close_all(tabs)
    games = (await site.records("stored"))["games"]
    played = [each for pair in pairs for each in pair.acknowledged]
    lost = sum(games[game]["moves"][ply : ply + 1] != [move] for game, ply, move in played)
    ended = sum(bool(game["outcome"]) for game in games.values())
    problems = lost + dropped.total() + len(site.tracebacks())
    causes = (f"{count} {cause}" for cause, count in dropped.items())
    detail = ", ".join([f"{len(played)} moves, {ended} games ended", *causes, *site.tracebacks()])
    report.at_most("Moves lost, sockets dropped, errors logged", problems, 0, "", detail)

"""Breaks a busy site in several ways, then checks that nothing was lost. Exits with 1 if not."""

import argparse
import asyncio
import resource
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from scripts.rig import web
from scripts.rig.crowd import Ledger, Visitor, faults_in, gather_round
from scripts.rig.sites import WAYS, Site, new_site
from scripts.rig.tabs import close_all

RECOVER_WITHIN_S = 90


def _settings(outage_s: int) -> dict[str, str]:
    """These waits, like the clocks, are shorter than an outage: charging one would end games."""
    return {
        "MANGALA_FIRST_MOVE_SECONDS": str(outage_s - 2),
        "MANGALA_OFFLINE_SECONDS": str(outage_s - 5),
        "MANGALA_ABSENCE_SECONDS": "1",
        "MANGALA_NEXT_SET_SECONDS": "2",
    }


class Run:
    def __init__(self, site: Site, outage_s: float) -> None:
        self.site, self.outage_s = site, outage_s
        self.visitors: list[Visitor] = []
        self.found: list[str] = []

    async def kill_one(self) -> None:
        server = self.site.servers[0]
        server.kill()
        await self.play_goes_on("with one process")
        await server.start()

    async def stop_one(self) -> None:
        server = self.site.servers[-1]
        if status := await asyncio.to_thread(server.terminate):
            self.found.append(f"SIGTERM gave the exit status {status}")
        await server.start()

    async def kill_all(self) -> None:
        for server in self.site.servers:
            server.kill()
        await asyncio.sleep(self.outage_s - 2)  # starting takes the rest
        await asyncio.gather(*(server.start() for server in self.site.servers))

    async def restart_redis(self) -> None:
        self.site.redis.stop()
        # A rematch request needs Redis, so a game that ends waits for it.
        going_on = self.play_goes_on("without Redis", or_ends=True)
        await asyncio.gather(asyncio.sleep(self.outage_s), going_on)
        await self.health_says("redis unreachable")
        await asyncio.to_thread(self.site.redis.start)

    async def restart_postgresql(self) -> None:
        await asyncio.to_thread(self.site.postgres.stop)
        await asyncio.sleep(self.outage_s - 2)
        await self.health_says("database unreachable")
        await asyncio.to_thread(self.site.postgres.start)

    async def fill_disk(self) -> None:
        process = self.site.servers[0].process
        allowed = process.rlimit(resource.RLIMIT_FSIZE)
        # A little room is left, so that it runs out in the middle of some write.
        largest = max(path.stat().st_size for path in self.site.data.glob("mangala.sqlite3*"))
        process.rlimit(resource.RLIMIT_FSIZE, (min(largest, 1_000_000) + 1000, allowed[1]))
        await self.health_says("timers stalled")
        await asyncio.sleep(self.outage_s - 3)
        process.rlimit(resource.RLIMIT_FSIZE, allowed)

    async def health_says(self, text: str) -> None:
        for server in self.site.servers:
            for _ in range(RECOVER_WITHIN_S * 2):
                status, body = await web.request(server.port, "", "/healthz")
                if text in body.splitlines() and (status == 200) == (text == "ok"):
                    break
                await asyncio.sleep(0.5)
            else:
                self.found.append(f"/healthz never said {text!r}")

    async def play_goes_on(self, when: str, *, or_ends: bool = False) -> None:
        """Waits until every client has seen new moves."""
        marks = [(visitor, visitor.moves_seen + 2) for visitor in self.visitors]

        def went_on(visitor: Visitor, mark: int) -> bool:
            return visitor.moves_seen >= mark or (or_ends and visitor.is_done)

        if not await self.until(lambda: all(went_on(*each) for each in marks)):
            self.found.append(f"Not every game went on {when}")

    async def until(self, condition: Callable[[], bool]) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(RECOVER_WITHIN_S):
                while not condition():  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
        return condition()


FAULTS: dict[str, dict[str, Callable[[Run], Awaitable[None]]]] = {
    "default": {
        "The process is killed": Run.kill_all,
        "The disk is full": Run.fill_disk,
        "The process gets SIGTERM": Run.stop_one,
    },
    "services": {
        "One process is killed": Run.kill_one,
        "Both are killed": Run.kill_all,
        "Redis is restarted, empty": Run.restart_redis,
        "PostgreSQL crashes and restarts": Run.restart_postgresql,
        "One process gets SIGTERM": Run.stop_one,
    },
}


async def survive(way: str, *, games: int, outage_s: int, seed: int) -> list[str]:
    async with new_site(way, **_settings(outage_s)) as site:
        run, ledger = Run(site, outage_s), Ledger(longest_thought_s=0.4 if games < 10 else 0.8)
        people = {"clock_s": outage_s - 4, "midway": True, "online": True}
        seatings = await site.records("pairs", count=games, seed=seed, **people)
        seatings += await site.records("pairs", count=games // 2, sets=3, seed=seed + 1, **people)
        seatings += await site.records("pairs", count=1 + games // 20, bot="easy", seed=seed)
        starting = [site.add_server() for _ in range(1 if way == "default" else 2)]
        servers = asyncio.gather(*starting)
        await asyncio.sleep(0)
        # Clients keep trying, so they are there as soon as the first server starts the clocks.
        ports = [server.port for server in site.servers]
        for number, seating in enumerate(seatings):
            run.visitors += gather_round(seating, ports, ledger, f"{seed} {number}")
        async with asyncio.TaskGroup() as crowd:
            tasks = [crowd.create_task(visitor.carry_on()) for visitor in run.visitors]
            await servers
            await run.play_goes_on("at the start")
            for name, fault in FAULTS[way].items():
                if run.found:
                    break
                ledger.stage = f"in or after: {name}"
                await fault(run)
                mended_s = time.monotonic()
                await run.play_goes_on(f"after this: {name}")
                print(
                    f"  {name}: all had moved on {time.monotonic() - mended_s:.1f} s after",
                    flush=True,
                )
                await run.health_says("ok")
            ledger.winding_down, ledger.stage = True, "at the end"
            # Twice, since a last rematch may have been on its way.
            for _ in range(2):
                await asyncio.sleep(2)
                await run.until(lambda: all(visitor.is_done for visitor in run.visitors))
            for task in tasks:
                task.cancel()
        stored = await site.records("stored")
        await close_all(visitor.tab for visitor in run.visitors)
        followed = sum(map(bool, stored["previous"].values()))
        print(
            f"  {len(ledger.acknowledged)} moves acknowledged in {len(stored['games'])} games, "
            f"{followed} of them rematches or later sets, and {len(stored['matches'])} matches"
        )
        return run.found + faults_in(stored, ledger, run.visitors) + site.tracebacks()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--way", choices=WAYS, help="default: both")
    parser.add_argument(
        "--short", action="store_true", help="4 games and shorter outages, as in CI"
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the moves and their pace")
    options = parser.parse_args()
    # So that its servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    games, outage_s = (4, 12) if options.short else (40, 30)
    found = []
    for way in [options.way] if options.way else WAYS:
        print(WAYS[way], flush=True)
        run = survive(way, games=games, outage_s=outage_s, seed=options.seed)
        found += asyncio.run(run)
    if found:
        sys.exit("\n".join(found))
    print("Nothing was lost.")


if __name__ == "__main__":
    main()

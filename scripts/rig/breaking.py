"""The ways to break a site. Each fault lasts about `for_s`, and mends what it broke."""

import asyncio
import random
import resource
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException

import psutil

from scripts.rig import web
from scripts.rig.crowd import Visitor
from scripts.rig.sites import Server, Site

RECOVER_WITHIN_S = 90
_REPLACED = "All workers were replaced"


class Run:
    """With the services, the first server has workers, and the second stands for another host."""

    def __init__(self, site: Site, seed: int, *, watchful: bool) -> None:
        """If `watchful`, a fault also checks the site while it lasts, so no other may overlap."""
        self.site, self._chance, self._watchful = site, random.Random(seed), watchful
        self.visitors: list[Visitor] = []
        self.found: list[str] = []

    async def kill_worker(self, for_s: float) -> None:
        server = self.site.servers[0]
        number, worker = self._a_worker()
        worker.kill()
        if not await until(lambda: server.workers[number] != worker.pid):
            self.found.append(f"Worker {number} was not restarted")

    async def freeze_worker(self, for_s: float) -> None:
        await _freeze(self._a_worker()[1], for_s)

    async def replace_workers(self, for_s: float) -> None:
        server = self.site.servers[0]
        earlier, old = len(server.log), _workers_of(server)
        server.process.send_signal(signal.SIGHUP)
        if not await until(lambda: _REPLACED in "".join(server.log[earlier:])):
            self.found.append("SIGHUP did not replace the workers")
        await self._require_gone(old, "SIGHUP")

    async def kill_first(self, for_s: float) -> None:
        await self._kill(self.site.servers[:1], for_s)

    async def kill_second(self, for_s: float) -> None:
        await self._kill(self.site.servers[1:], for_s)

    async def kill_all(self, for_s: float) -> None:
        await self._kill(self.site.servers, for_s)

    async def freeze_first(self, for_s: float) -> None:
        await _freeze(self.site.servers[0].process, for_s)

    async def stop_first(self, for_s: float) -> None:
        await self._stop(self.site.servers[0])

    async def stop_second(self, for_s: float) -> None:
        await self._stop(self.site.servers[1])

    async def restart_redis(self, for_s: float) -> None:
        self.site.redis.stop()
        stopped_s = time.monotonic()
        if self._watchful:
            # A rematch request needs Redis, so a game that ends waits for it.
            await self.play_goes_on("without Redis", or_ends=True)
        await asyncio.sleep(stopped_s + for_s - time.monotonic())
        if self._watchful:
            await self.health_says("redis unreachable")
        await asyncio.to_thread(self.site.redis.start)

    async def restart_postgresql(self, for_s: float) -> None:
        await asyncio.to_thread(self.site.postgres.stop)
        await asyncio.sleep(for_s - 2)  # starting takes the rest
        if self._watchful:
            await self.health_says("database unreachable")
        await asyncio.to_thread(self.site.postgres.start)

    async def cut_connections(self, for_s: float) -> None:
        others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
        cut = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"
        await asyncio.to_thread(self.site.postgres.execute, cut)

    async def restart_pgbouncer(self, for_s: float) -> None:
        assert self.site.pgbouncer is not None
        self.site.pgbouncer.stop()
        await asyncio.sleep(for_s)
        await asyncio.to_thread(self.site.pgbouncer.start)

    async def fill_disk(self, for_s: float) -> None:
        process = self.site.servers[0].process
        allowed = process.rlimit(resource.RLIMIT_FSIZE)
        # A little room is left, so that it runs out in the middle of some write.
        largest = max(path.stat().st_size for path in self.site.data.glob("mangala.sqlite3*"))
        process.rlimit(resource.RLIMIT_FSIZE, (min(largest, 1_000_000) + 1000, allowed[1]))
        if self._watchful:
            await self.health_says("timers stalled")
            for_s -= 3  # which that took
        await asyncio.sleep(for_s)
        process.rlimit(resource.RLIMIT_FSIZE, allowed)

    async def health_says(self, text: str) -> None:
        for server in self.site.servers:
            for _ in range(RECOVER_WITHIN_S * 2):
                with suppress(OSError, HTTPException):
                    status, body = await web.request(server.port, "", "/healthz")
                    if text in body.splitlines() and (status == 200) == (text == "ok"):
                        break
                await asyncio.sleep(0.5)
            else:
                self.found.append(f"/healthz never said {text!r}")

    async def play_goes_on(self, when: str, *, or_ends: bool = False) -> None:
        """Waits until every client has seen new moves, or is waiting for a round."""
        marks = [(visitor, visitor.moves_seen + 2) for visitor in self.visitors]

        def went_on(visitor: Visitor, mark: int) -> bool:
            may_rest = or_ends or visitor.waits_for_rounds
            return visitor.moves_seen >= mark or (may_rest and visitor.is_done)

        if not await until(lambda: all(went_on(*each) for each in marks)):
            stuck = {visitor.tab.game for visitor, mark in marks if not went_on(visitor, mark)}
            self.found.append(f"Not every game went on {when}: {', '.join(stuck)}")

    def _a_worker(self) -> tuple[int, psutil.Process]:
        server = self.site.servers[0]
        number = self._chance.choice(sorted(server.workers))
        return number, _workers_of(server)[number]

    async def _kill(self, servers: list[Server], for_s: float) -> None:
        workers = [_workers_of(server) for server in servers]
        for server in servers:
            server.kill()
        killed_s = time.monotonic()
        for each in workers:
            await self._require_gone(each, "their supervisor")
        if self._watchful and servers != self.site.servers:
            await self.play_goes_on("with the other server")
        await asyncio.sleep(killed_s + for_s - 2 - time.monotonic())  # starting takes the rest
        await asyncio.gather(*(server.start() for server in servers))

    async def _stop(self, server: Server) -> None:
        workers = _workers_of(server)
        if status := await asyncio.to_thread(server.terminate):
            self.found.append(f"SIGTERM gave the exit status {status}")
        await self._require_gone(workers, "SIGTERM")
        await server.start()

    async def _require_gone(self, workers: dict[int, psutil.Process], cause: str) -> None:
        if not await until(lambda: not any(map(_is_alive, workers.values()))):
            self.found.append(f"Workers outlived {cause}")
            for worker in filter(_is_alive, workers.values()):
                worker.kill()


def _workers_of(server: Server) -> dict[int, psutil.Process]:
    """By number. They are looked up among its descendants, so no signal can go astray."""
    family = {process.pid: process for process in server.family}
    if lost := {number for number, pid in server.workers.items() if pid not in family}:
        raise RuntimeError(f"Workers {lost} ended unasked:\n{''.join(server.log[-40:])}")
    return {number: family[pid] for number, pid in server.workers.items()}


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


async def _freeze(process: psutil.Process, for_s: float) -> None:
    process.suspend()
    try:
        await asyncio.sleep(for_s)
    finally:
        process.resume()


async def until(condition: Callable[[], bool]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(RECOVER_WITHIN_S):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    return condition()

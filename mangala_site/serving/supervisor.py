"""Keeps the workers of `serve --workers` running, and has the bots' processes that they share."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from live import background
from live.line import Line
from mangala_site.serving import roles, worker

logger = logging.getLogger("mangala_site.server")

COMMAND = [sys.executable, "-P", "-m", worker.__name__]
# Longer than a worker gives itself.
STOP_WITHIN_S = 8
START_WITHIN_S = 120
LONGEST_PAUSE_S = 10

lines: dict[int, Line] = {}
"""To each worker, by its number."""


class StartError(Exception):
    """A worker ended or hung before it listened. The log says why."""


class Worker:
    def __init__(self, number: int, listener: socket.socket) -> None:
        self._number, self._listener = number, listener
        self._process: asyncio.subprocess.Process | None = None
        self._processes: set[asyncio.subprocess.Process] = set()
        self._changing = asyncio.Lock()

    async def replace(self) -> None:
        """The new process listens before the old one lets its players go."""
        async with self._changing:
            old, self._process = self._process, await self._start()
            logger.info("Worker %d is process %d", self._number, self._process.pid)
            if old:
                await self._end(old)

    async def keep_running(self) -> None:
        while process := self._process:
            status = await process.wait()
            async with self._changing:
                if process is not self._process:
                    continue
            logger.warning("Worker %d ended with status %d, and is restarted", self._number, status)
            pause_s = 0.5
            while process is self._process:
                try:
                    await self.replace()
                except (StartError, OSError):
                    logger.warning("Worker %d did not start. It is tried again.", self._number)
                    await asyncio.sleep(pause_s := min(2 * pause_s, LONGEST_PAUSE_S))

    async def stop(self) -> None:
        await asyncio.gather(*map(self._end, self._processes))

    async def _start(self) -> asyncio.subprocess.Process:
        ours, theirs = socket.socketpair()
        with theirs:
            inherited = (self._listener.fileno(), theirs.fileno())
            process = await asyncio.create_subprocess_exec(
                *COMMAND,
                *map(str, inherited),
                pass_fds=inherited,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                # Ctrl-C and a hang-up are for the supervisor alone.
                start_new_session=True,
            )
        self._processes.add(process)
        ours.setblocking(False)
        if not await _says_ready(ours):
            ours.close()
            await self._end(process)
            raise StartError
        lines[self._number] = Line(ours)
        return process

    async def _end(self, process: asyncio.subprocess.Process) -> None:
        with suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), STOP_WITHIN_S)
            except TimeoutError:
                process.kill()
        await process.wait()
        self._processes.discard(process)


async def _says_ready(end: socket.socket) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(START_WITHIN_S):
            return await asyncio.get_running_loop().sock_recv(end, 1) == worker.READY
    logger.error("A worker was not listening after %d seconds", START_WITHIN_S)
    return False


async def supervise(listener: socket.socket, count: int, *, on_ready: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl-C."""
    loop, stopping, hung_up = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stopping.set)
    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGHUP, hung_up.set)
    background.attach()
    workers = [Worker(number, listener) for number in range(1, count + 1)]
    running = asyncio.create_task(_run(workers, hung_up, on_ready))
    running.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    running.cancel()
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        listener.close()
        await asyncio.gather(*(each.stop() for each in workers))
        await background.stop()


async def _run(workers: list[Worker], hung_up: asyncio.Event, on_ready: Callable[[], None]) -> None:
    async with asyncio.TaskGroup() as starting:
        for each in workers:
            starting.create_task(each.replace())
    roles.look_after_machine()
    on_ready()
    async with asyncio.TaskGroup() as keeping:
        for each in workers:
            keeping.create_task(each.keep_running())
        while await hung_up.wait():
            hung_up.clear()
            await _replace_in_turn(workers)


async def _replace_in_turn(workers: list[Worker]) -> None:
    try:
        for each in workers:
            await each.replace()
    except (StartError, OSError):
        logger.error("A new worker did not start, so the remaining ones were left as they are")
    else:
        logger.info("All workers were replaced")

"""The processes that bots and reviews think in, so that a search never delays another game."""

import asyncio
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool, _ExecutorManagerThread
from typing import Any, TypeVar

from bots import worker
from bots.analysis.appraisal import Appraisal
from bots.engines import Turn
from bots.keeper import table_file
from bots.review.findings import Study
from bots.tools import tools_for
from games.rules.chess.rules import CHESS
from live.line import in_supervisor

T = TypeVar("T")

WORKERS = max(1, min(4, (os.cpu_count() or 2) // 2))
# About as long as a step takes, so that reviews keep half their pace at worst.
GIVES_WAY_S = 0.2


class _Pool:
    """Starts its processes when they are first needed, and again after one has died."""

    def __init__(self, workers: int, prepare: Callable[[], None]) -> None:
        self._workers, self._prepare = workers, prepare
        self._executor: ProcessPoolExecutor | None = None
        self.waiting = 0

    def running(self) -> ProcessPoolExecutor:
        if self._executor is None:
            # Forking would copy the server's threads' locks and its open connections.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._workers, context, self._prepare)
        return self._executor

    def stop(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        executor = self.running()
        self.waiting += 1
        try:
            return await asyncio.wrap_future(executor.submit(job, *arguments))
        except BrokenProcessPool:
            if executor is self._executor:
                self.stop()
            raise
        finally:
            self.waiting -= 1


_bots = _Pool(WORKERS, worker.prepare)
# Apart, so that an engine that hangs holds up no other game's bots.
_chess = _Pool(WORKERS, worker.prepare_chess)
_reviews = _Pool(1, worker.prepare_reviews)


def start() -> Future[int]:
    """Starts every bot worker. The future is done once one of them has compiled the search."""
    first, *_ = [_bots.running().submit(os.getpid) for _ in range(WORKERS)]
    return first


def stop() -> None:
    """Ends the table's builder too. Python would wait for a search to finish before it exits."""
    _bots.stop()
    _chess.stop()
    _reviews.stop()
    processes = multiprocessing.active_children()
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(1)
        process.kill()
    # A pool's thread closes a pipe as it ends, and Python's exit would race to write to it.
    # `shutdown` could wait for the thread, but would wait for the search too.
    for thread in threading.enumerate():
        if isinstance(thread, _ExecutorManagerThread):
            thread.join(5)


@in_supervisor
async def think(turn: Turn) -> str:
    thinkers = _chess if turn.rules_key == CHESS.key else _bots
    return await thinkers.run(worker.think, turn, tools_for(turn.rules_key))


@in_supervisor
async def behind_bots(job: Callable[..., T], *arguments: Any) -> T:
    """Runs in the reviews' process. It gives way to the bots, but on a busy site they never end."""
    until_s = time.monotonic() + GIVES_WAY_S
    while _bots.waiting and time.monotonic() < until_s:  # noqa: ASYNC110 - a review can afford to look now and then
        await asyncio.sleep(0.02)
    return await _reviews.run(job, *arguments)


async def review(study: Study) -> Study:
    """One step of a review."""
    return await behind_bots(worker.review, study, table_file())


async def appraise(appraisal: Appraisal) -> Appraisal:
    """One step for an analysis board. These and the reviews' take turns."""
    return await behind_bots(worker.appraise, appraisal, table_file())


@in_supervisor
async def is_idle() -> bool:
    return not (_bots.waiting or _reviews.waiting)


@in_supervisor
async def match_solver(moves: str) -> list[tuple[int, int]]:
    return await _reviews.run(worker.match_solver, moves, table_file())

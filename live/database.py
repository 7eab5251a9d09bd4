"""Runs blocking work, such as the ORM and the cache, off the event loop."""

import asyncio
import itertools
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import PriorityQueue
from typing import Any, ParamSpec, TypeVar

from django.db import Error, close_old_connections, connection

from live import background
from live.outages import is_outage

P = ParamSpec("P")
T = TypeVar("T")

# Urgent work passes whatever has waited less than this, so nothing waits for ever.
# The news that a rematch request has timed out is among what waits.
HEAD_START_S = 0.1

_Job = tuple[float, int, Callable[[], Any], asyncio.Future[Any]]
_order = itertools.count()
_outages = 0


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await _submit(partial(work, *args, **kwargs), time.monotonic())


async def in_thread_first(work: Callable[[], T]) -> T:
    """For what a player is waiting for while a clock runs."""
    return await _submit(work, time.monotonic() - HEAD_START_S)


def _submit(work: Callable[[], T], due_s: float) -> asyncio.Future[T]:
    answer = asyncio.get_running_loop().create_future()
    _jobs().put((due_s, next(_order), work, answer))
    return answer


@cache
def _jobs() -> PriorityQueue[_Job]:
    jobs = PriorityQueue[_Job]()
    # Channels' own helper uses one thread for all, where a slow call delays every game.
    # SQLite has a single writer, so more threads would only wait in its busy handler.
    for _ in range(1 if connection.vendor == "sqlite" else 4):
        threading.Thread(target=_work_off, args=[jobs], name="database", daemon=True).start()
    return jobs


def _work_off(jobs: PriorityQueue[_Job]) -> None:
    """A server's threads keep their connections: the pool's check would cost every move a trip."""
    outages = _outages
    while True:
        _, _, work, answer = jobs.get()
        if answer.cancelled():
            continue
        if outages != _outages:
            outages = _outages
            let_go()
        try:
            settle = partial(answer.set_result, work())
        except Exception as error:
            if isinstance(error, Error):
                let_go(all_dead=is_outage(error))
            settle = partial(answer.set_exception, error)
        if not background.is_attached():
            let_go()
        with suppress(RuntimeError):  # the loop has closed
            answer.get_loop().call_soon_threadsafe(_settle, answer, settle)


def _settle(answer: asyncio.Future[Any], settle: Callable[[], None]) -> None:
    if not answer.cancelled():
        settle()


def let_go(*, all_dead: bool = False) -> None:
    """Gives this thread's connection back to the pool. A server keeps those to SQLite."""
    global _outages
    if connection.vendor == "sqlite" and background.is_attached():
        return  # on a full disk, a closed database can't even be opened for reading
    with suppress(Error):
        if all_dead:
            _outages += 1
            # After a restart the pool would try them in turn, and pause longer after each.
            if pool := getattr(connection, "pool", None):
                pool.drain()
        close_old_connections()

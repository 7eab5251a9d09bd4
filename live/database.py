"""Runs blocking work, such as the ORM and the cache, off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, ParamSpec, TypeVar

from django.db import Error, close_old_connections, connection

from live import background
from live.outages import is_outage

P = ParamSpec("P")
T = TypeVar("T")

_outages = 0
_thread = threading.local()


@cache
def _executor() -> ThreadPoolExecutor:
    # Channels' own helper uses one thread for all, where a slow call delays every game.
    # SQLite has a single writer, so more threads would only wait in its busy handler.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """A server's threads keep their connections: the pool's check would cost every move a trip."""

    def run() -> T:
        if getattr(_thread, "outages", 0) != _outages:
            _thread.outages = _outages
            close_old_connections()
        try:
            return work(*args, **kwargs)
        except Error as error:
            if is_outage(error):
                _distrust_connections()
            close_old_connections()
            raise
        finally:
            if not background.is_attached():
                close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_executor(), run)


def _distrust_connections() -> None:
    """After a restart all are dead, and the pool would pause longer for each one that it tried."""
    global _outages
    _outages += 1
    pool: Any = getattr(connection, "pool", None)
    if pool is not None:
        pool.drain()

"""Runs blocking work, such as the ORM and the cache, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from django.db import close_old_connections, connection

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _executor() -> ThreadPoolExecutor:
    # Channels' own helper uses one thread for all, where a slow call delays every game.
    # SQLite has a single writer, so more threads would only wait in its busy handler.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_executor(), run)

"""Clients in a process of their own, so that their work is not counted as the others' delay."""

import asyncio
import gc
import multiprocessing
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from threading import Thread
from typing import Any

from live.workers import follow_server

_loop: asyncio.AbstractEventLoop
_clients: Any


class Remote:
    def __init__(self, process: ProcessPoolExecutor) -> None:
        self._process = process

    async def call(self, method: str, *arguments: Any) -> Any:
        """Runs one of the clients' async methods. Their tasks carry on between calls."""
        return await asyncio.wrap_future(self._process.submit(_call, method, *arguments))


@asynccontextmanager
async def apart(make: Callable[..., object], *arguments: Any) -> AsyncIterator[Remote]:
    """The process is killed afterwards, which closes its sockets."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, _begin, (make, arguments)) as executor:
        others = set(multiprocessing.active_children())
        started = executor.submit(int)
        (process,) = set(multiprocessing.active_children()) - others
        try:
            await asyncio.wrap_future(started)
            yield Remote(executor)
        finally:
            process.kill()


def _begin(make: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    global _loop, _clients
    follow_server()
    # A full collection over thousands of sockets would look like a silent server.
    gc.set_threshold(10_000, 10, 1_000_000)
    _loop, _clients = asyncio.new_event_loop(), make(*arguments)
    Thread(target=_loop.run_forever, daemon=True).start()


def _call(method: str, *arguments: Any) -> Any:
    return asyncio.run_coroutine_threadsafe(getattr(_clients, method)(*arguments), _loop).result()

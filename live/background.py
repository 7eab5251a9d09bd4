"""Tasks on the server's event loop."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import transaction

logger = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]

_loop: asyncio.AbstractEventLoop | None = None
# The loop holds tasks weakly.
_tasks: set[asyncio.Task[None]] = set()


def attach() -> None:
    """Makes the running loop the one that `after_commit` uses."""
    global _loop
    _loop = asyncio.get_running_loop()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.get_running_loop().create_task(work)
    _tasks.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A background task failed", exc_info=error)


def after_commit(job: Job) -> None:
    """Starts `job` on the server's loop once the current transaction is stored.

    Outside a server it does nothing: servers find such changes when they next poll.
    """

    def hand_over() -> None:
        if _loop is not None and _loop.is_running():
            _loop.call_soon_threadsafe(lambda: spawn(job()))

    transaction.on_commit(hand_over)


def repeat(step: Callable[[], Awaitable[object]], *, every_s: float) -> None:
    """Runs `step` for the life of the process. A run of failures is logged once."""

    async def loop() -> None:
        failing = False
        while True:
            started = time.monotonic()
            try:
                await step()
                failing = False
            except Exception:
                if not failing:
                    logger.exception("%s failed and will be retried", step.__qualname__)
                failing = True
            await asyncio.sleep(max(every_s / 10, every_s - (time.monotonic() - started)))

    spawn(loop())

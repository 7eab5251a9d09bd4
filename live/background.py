"""Tasks on the server's event loop."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import transaction

from live import metrics

logger = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]
Step = Callable[[], Awaitable[object]]

_loop: asyncio.AbstractEventLoop | None = None
# The loop holds tasks weakly.
_tasks: set[asyncio.Task[None]] = set()
_succeeded_s: dict[Step, float] = {}


def attach() -> None:
    """Makes the running loop the one that `after_commit` uses."""
    global _loop
    _loop = asyncio.get_running_loop()


def is_attached() -> bool:
    return _loop is not None


async def stop() -> None:
    """Cancels all background work, and waits for it to end."""
    global _loop
    _loop = None
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)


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


def repeat(step: Step, *, every_s: float) -> None:
    """Runs `step` for the life of the process. A run of failures is logged once."""
    name = f"{step.__module__}.{step.__name__}"
    _succeeded_s[step] = time.monotonic()

    async def loop() -> None:
        failing = False
        while True:
            started_s = time.monotonic()
            try:
                await step()
            except Exception:
                metrics.LOOP_FAILURES.labels(name).inc()
                if not failing:
                    logger.exception("%s failed and will be retried", name)
                failing = True
            else:
                if failing:
                    logger.info("%s works again", name)
                failing, _succeeded_s[step] = False, time.monotonic()
            due_s = max(time.monotonic() + every_s / 10, started_s + every_s)
            await asyncio.sleep(due_s - time.monotonic())
            metrics.LOOP_LAG.observe(max(0, time.monotonic() - due_s))

    spawn(loop())


def stalled_s(step: Step) -> float:
    """How long ago a repeated step last succeeded; 0 in a process that does not run it."""
    return time.monotonic() - _succeeded_s[step] if step in _succeeded_s else 0

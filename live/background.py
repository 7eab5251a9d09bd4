"""Tasks on the server's event loop."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.db import transaction

from live import metrics

logger = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]
Step = Callable[[], Awaitable[object]]

# How much longer than two rounds a loop may go without success before it counts as stalled.
PATIENCE_S = 10


@dataclass
class _Repeated:
    name: str
    allowed_s: float
    succeeded_s: float


_loop: asyncio.AbstractEventLoop | None = None
# The loop holds tasks weakly.
_tasks: set[asyncio.Task[None]] = set()
_repeated: dict[Step, _Repeated] = {}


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
    _repeated.clear()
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


def alone(job: Job) -> Job:
    """For a job that works off a queue: while it runs, calling it again does nothing."""
    running = False

    @wraps(job)
    async def run() -> None:
        nonlocal running
        if running:
            return
        running = True
        try:
            await job()
        finally:
            running = False

    return run


def repeat(
    step: Step, *, every_s: float, may_take_s: float = 0, only_if: Callable[[], bool] = lambda: True
) -> None:
    """Runs `step` for the life of the process. A run of failures is logged once."""
    name = f"{step.__module__}.{step.__name__}"
    allowed_s = 2 * every_s + may_take_s + PATIENCE_S
    _repeated[step] = _Repeated(name, allowed_s, time.monotonic())

    async def loop() -> None:
        failing = False
        while True:
            started_s = time.monotonic()
            try:
                if only_if():
                    await step()
            except (Exception, asyncio.CancelledError):
                # Awaiting something that was cancelled raises the same as being cancelled.
                if task.cancelling():
                    raise
                metrics.LOOP_FAILURES.labels(name).inc()
                if not failing:
                    logger.exception("%s failed and will be retried", name)
                failing = True
            else:
                if failing:
                    logger.info("%s works again", name)
                failing = False
                note_progress(step)
            due_s = max(time.monotonic() + every_s / 10, started_s + every_s)
            await asyncio.sleep(due_s - time.monotonic())
            metrics.LOOP_LAG.observe(max(0, time.monotonic() - due_s))

    task = spawn(loop())


def note_progress(step: Step) -> None:
    """For a repeated step that goes on for as long as it has work."""
    if repeated := _repeated.get(step):
        repeated.succeeded_s = time.monotonic()


def stalled_s(step: Step) -> float:
    """How long ago a repeated step last succeeded; 0 in a process that does not run it."""
    repeated = _repeated.get(step)
    return time.monotonic() - repeated.succeeded_s if repeated else 0


def stalled() -> list[str]:
    """The names of the loops that hang, or keep failing."""
    loops = _repeated.copy().items()
    return sorted(each.name for step, each in loops if stalled_s(step) > each.allowed_s)

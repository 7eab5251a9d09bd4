"""Calls between the supervisor of `serve --workers` and one of its workers, over a socket pair."""

import asyncio
import itertools
import pickle
import socket
from collections.abc import Callable, Coroutine
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from live import background

P = ParamSpec("P")
T = TypeVar("T")

_LENGTH_BYTES = 4


class Line:
    """Each side runs the other's calls until one of them hangs up."""

    def __init__(self, end: socket.socket) -> None:
        self._streams = asyncio.create_task(asyncio.open_connection(sock=end))
        self._numbers = itertools.count()
        self._answers: dict[int, asyncio.Future[Any]] = {}
        self.closed = background.spawn(self._listen())

    async def call(self, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The job is pickled: a module's function, or a `partial` of one.

        A hang-up is raised as a dead pool is, so callers keep the job for another try.
        """
        await asyncio.shield(self._streams)
        if self.closed.done():
            raise BrokenProcessPool
        number = next(self._numbers)
        answer = self._answers[number] = asyncio.Future[T]()
        try:
            self._send("call", number, job)
            return await answer
        finally:
            del self._answers[number]

    def _send(self, kind: str, number: int, value: object) -> None:
        data = pickle.dumps((kind, number, value))
        _, writer = self._streams.result()
        if not writer.is_closing():
            writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    async def _listen(self) -> None:
        reader, writer = await self._streams
        try:
            with suppress(EOFError, ConnectionError):
                while True:
                    length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
                    self._take(*pickle.loads(await reader.readexactly(length)))
        finally:
            writer.close()
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_exception(BrokenProcessPool())

    def _take(self, kind: str, number: int, value: Any) -> None:
        if kind == "call":
            background.spawn(self._answer(number, value))
        elif (answer := self._answers.get(number)) and not answer.done():
            (answer.set_exception if kind == "error" else answer.set_result)(value)

    async def _answer(self, number: int, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        try:
            self._send("result", number, await job())
        except Exception as error:
            self._send("error", number, error)


supervisor: Line | None = None
"""Set in a worker."""


def in_supervisor(job: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """For what all workers share. A server without a supervisor does it itself."""

    @wraps(job)
    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        if supervisor is None:
            return await job(*args, **kwargs)
        return await supervisor.call(partial(run, *args, **kwargs))

    return run


async def check_supervisor() -> None:
    """A worker repeats this, so that its health check speaks for the supervisor too."""
    with suppress(BrokenProcessPool):
        if names := await _stalled_loops():
            raise RuntimeError(f"Stalled in the supervisor: {', '.join(names)}")


@in_supervisor
async def _stalled_loops() -> list[str]:
    return background.stalled()

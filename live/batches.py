"""One query for a crowd's lookups. A trip to the database costs more than fifty rows do."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from live.database import in_thread_first

T = TypeVar("T")

AT_ONCE = 64


class Batched(Generic[T]):
    """Decorates a blocking load of many keys, so that it is awaited with one.

    All who ask while a load is under way share the next, so no answer is older than its question.
    """

    def __init__(self, load: Callable[[Collection[str]], Mapping[str, T]]) -> None:
        self._load = load
        self._asked: dict[asyncio.Future[T | None], str] = {}
        self._loader: asyncio.Task[None] | None = None

    async def __call__(self, key: str) -> T | None:
        answer = asyncio.Future[T | None]()
        self._asked[answer] = key
        if self._loader is None or self._loader.done():
            self._loader = asyncio.create_task(self._work_off())
        try:
            return await answer
        finally:
            self._asked.pop(answer, None)

    async def _work_off(self) -> None:
        while batch := {each: self._asked.pop(each) for each in [*islice(self._asked, AT_ONCE)]}:
            found: Mapping[str, T] | Exception
            try:
                found = await in_thread_first(partial(self._load, set(batch.values())))
            except Exception as error:
                found = error
            for answer, key in batch.items():
                if answer.cancelled():
                    continue
                if isinstance(found, Exception):
                    answer.set_exception(found)
                else:
                    answer.set_result(found.get(key))

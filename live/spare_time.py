"""A queue for work that must not slow live games, which share the interpreter's lock with it."""

import asyncio
import time

from live.database import in_thread

LONGEST_REST_S = 0.05


class SpareTime:
    """One at a time, behind the moves that wait, and each followed by a rest as long as itself."""

    def __init__(self, *, rests: bool = True) -> None:
        self._longest_rest_s = LONGEST_REST_S if rests else 0
        self._turn = asyncio.Lock()
        self._began_s = self._rested_s = 0.0

    async def __aenter__(self) -> None:
        await self._turn.acquire()
        try:
            await asyncio.sleep(self._rested_s - time.monotonic())
            await in_thread(lambda: None)
        except BaseException:
            self._turn.release()
            raise
        self._began_s = time.monotonic()

    async def __aexit__(self, *error: object) -> None:
        now_s = time.monotonic()
        self._rested_s = now_s + min(now_s - self._began_s, self._longest_rest_s)
        self._turn.release()

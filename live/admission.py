"""Sets sockets up a few at a time.

A page gives up a socket whose first command has no answer for 4 s. If thousands were let in
together, each would be as slow as the last, and all would give up and come again.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from live.adapter.consumer import has_left

# As many as one load of a feed has room for.
AT_ONCE = 50
# A socket's place in the scope holds a function that says that it is set up.
ADMITTED = "mangala.admitted"


class Admission:
    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self._places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self._places.acquire()
        holds_place = True

        def let_next_in() -> None:
            nonlocal holds_place
            if holds_place:
                holds_place = False
                self._places.release()

        try:
            if not has_left(scope):
                await self._application({**scope, ADMITTED: let_next_in}, receive, send)
        finally:
            let_next_in()

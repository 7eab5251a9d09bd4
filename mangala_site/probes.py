"""Answers the request that a page makes before it reconnects, without a thread for each.

After a restart every open page sends one, and sends it again until it is answered.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from mangala_site.health import problems

_PROBE = ("HEAD", "/healthz", b"only=database")
_HEADERS = [(b"cache-control", b"no-store"), (b"content-type", b"text/plain")]


class Probes:
    def __init__(self, application: Callable[..., Any]) -> None:
        self._application = application
        self._check: asyncio.Task[dict[str, str]] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (scope["method"], scope["path"], scope["query_string"]) != _PROBE:
            await self._application(scope, receive, send)
            return
        if self._check is None or self._check.done():
            self._check = asyncio.create_task(asyncio.to_thread(problems, ["database"]))
        status = 503 if await asyncio.shield(self._check) else 200
        await send({"type": "http.response.start", "status": status, "headers": _HEADERS})
        await send({"type": "http.response.body"})

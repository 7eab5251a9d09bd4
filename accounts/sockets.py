"""Lets a token open the site's socket in place of a session."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.utils import timezone

from accounts.tokens import bearer_of
from live.database import in_thread

Application = Callable[[Any, Any, Any], Awaitable[None]]


class TokenSockets:
    def __init__(self, consumer: Application, *, otherwise: Application) -> None:
        self._consumer, self._otherwise = consumer, otherwise

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        authorization = headers.get(b"authorization", b"").decode("latin-1")
        # A browser behind a proxy's password sends the header too, with another scheme.
        if not authorization.lower().startswith("bearer"):
            await self._otherwise(scope, receive, send)
            return
        member = await in_thread(bearer_of, authorization=authorization, now=timezone.now())
        if member is None:
            await receive()
            await send({"type": "websocket.close"})
            return
        # The origin check guards cookies, which another site's page could borrow. A token can't be.
        headers[b"origin"] = b"//" + headers.get(b"host", b"")
        await self._consumer(
            {**scope, "headers": [*headers.items()], "user": member}, receive, send
        )

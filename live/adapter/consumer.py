"""Channels' consumer, without the task and the thread that it spends on every message."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.auth import get_user
from channels.generic.websocket import AsyncWebsocketConsumer

# A server may offer a function under this name that sends a text without going through ASGI.
WRITE_EXTENSION = "mangala.write"
# And under this name, one that takes a function to try first on each short text that arrives.
SHORT_CUT_EXTENSION = "mangala.short_cut"
# And under this one, a function that says whether the client has gone.
LEFT_EXTENSION = "mangala.has_left"


def has_left(scope: Any) -> bool:
    return bool(scope.get("extensions", {}).get(LEFT_EXTENSION, bool)())


def session_user(scope: Any) -> Any:
    """It blocks. Channels' middleware would wrap the user in a lazy object, slowing every use."""
    return get_user.func(scope)


class LeanConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """It has no channel of its own: the hub listens to the layer once for the whole process."""

    _write: Callable[[str], None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.channel_layer = scope, send, None
        self._write = scope.get("extensions", {}).get(WRITE_EXTENSION)
        if offer := scope.get("extensions", {}).get(SHORT_CUT_EXTENSION):
            offer(self.take_at_once)
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.receive(message.get("text"), message.get("bytes"))
        finally:
            await self.disconnect(None)

    def take_at_once(self, text: bytes) -> bool:
        """Whether it has dealt with this text, ahead of any that wait for `receive`."""
        return False

    async def write(self, text: str) -> None:
        if self._write:
            self._write(text)
        else:
            await self.send(text_data=text)

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        # Daphne raises this between a client's close frame and the end of its connection.
        with suppress(Disconnected):
            await super().close(code, reason)

"""The base of the site's one socket: origin, limits, heartbeat, commands and feeds."""

import asyncio
import inspect
import json
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from live import background
from live.feeds import Feed
from live.hub import hub
from live.limits import TokenBucket
from live.refusals import RefusedError
from live.wire import Message, encode, epoch_ms

logger = logging.getLogger(__name__)

HEARTBEAT_S = 3
SILENCE_S = 10
MAX_MESSAGE_BYTES = 1024
CLOSE_SILENT = 4408
CLOSE_FLOOD = 4429

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def command(handler: Handler) -> Handler:
    """Offers a method to clients. Its keyword arguments, by type, are the message's fields."""
    parameters = inspect.signature(handler).parameters.values()
    handler.fields = {  # type: ignore[attr-defined]
        parameter.name: parameter.annotation
        for parameter in parameters
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    return handler


@dataclass(frozen=True)
class _Command:
    handler: Callable[..., Awaitable[None]]
    fields: dict[str, type]


class LiveConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    # The hub listens to the channel layer once for the whole process.
    channel_layer_alias = None

    def __init__(self) -> None:
        super().__init__()
        self._following: dict[Feed, str] = {}
        self._heard_s = time.monotonic()
        self._messages = TokenBucket(burst=60, per_s=20, now_s=self._heard_s)
        self._excess = TokenBucket(burst=60, per_s=1, now_s=self._heard_s)
        self._heartbeat: asyncio.Task[None] | None = None
        self.is_open = False

    async def opened(self) -> None:
        """Called once the socket is accepted."""

    async def answered(self) -> None:
        """Called when the client answers a heartbeat."""

    async def closed(self, *, silent: bool) -> None:
        """Called once, unless the process dies. `silent` means that the client was long gone."""

    async def follow(self, feed: Feed, key: str, *, onlooker: bool = False) -> None:
        """A socket follows one key of a feed at a time."""
        self.unfollow(feed)
        self._following[feed] = key
        await hub.follow(feed, key, self, onlooker=onlooker)
        if not self.is_open:
            hub.unfollow(feed, key, self)

    def unfollow(self, feed: Feed) -> None:
        if (key := self._following.pop(feed, None)) is not None:
            hub.unfollow(feed, key, self)

    async def tell(self, feed: Feed, text: str) -> None:
        """The hub's way in: a followed feed has a new state."""
        await self._send_text(text)

    async def _send_text(self, text: str) -> None:
        if self.is_open:
            # Daphne raises this between a client's close frame and the end of its connection.
            with suppress(Disconnected):
                await self.send(text_data=text)

    async def send_message(self, message: Message) -> None:
        await self._send_text(encode(message))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self._finish(silent=False)

    async def dispatch(self, message: Message) -> None:
        # Channels would hop to a thread for each message to close connections; `in_thread` does.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not _same_origin(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        self.is_open = True
        await self._beat()
        self._heartbeat = background.spawn(self._keep_beating())
        try:
            await self.opened()
        except Exception:
            logger.exception("A socket could not be set up")
            await self.drop(1000)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        self._heard_s = time.monotonic()
        within_limit = self._messages.take(self._heard_s)
        if not within_limit and not self._excess.take(self._heard_s):
            await self.drop(CLOSE_FLOOD)
            return
        ref = None
        try:
            message = _parse(text_data)
            ref = message.get("ref")
            if not within_limit:
                raise RefusedError("too_fast")
            await self._run(message)
        except RefusedError as refusal:
            await self.send_message({"type": "refused", "ref": ref, "code": refusal.code})
        except Exception:
            logger.exception("A socket command failed")
            await self.send_message({"type": "refused", "ref": ref, "code": "unavailable"})
        else:
            if ref is not None:
                await self.send_message({"type": "done", "ref": ref})

    @command
    async def pong(self) -> None:
        await self.answered()

    async def _run(self, message: Message) -> None:
        found = _commands(cast(type, type(self))).get(message["type"])
        if found is None:
            raise RefusedError("unknown_command")
        if any(type(message.get(name)) is not kind for name, kind in found.fields.items()):
            raise RefusedError("malformed")
        await found.handler(self, **{name: message[name] for name in found.fields})

    async def _keep_beating(self) -> None:
        # The server leads, because browsers slow the timers of a hidden tab but not its socket.
        while self.is_open:
            await asyncio.sleep(HEARTBEAT_S)
            if time.monotonic() - self._heard_s > SILENCE_S:
                self._heartbeat = None
                await self.drop(CLOSE_SILENT)
            else:
                await self._beat()

    async def _beat(self) -> None:
        versions = {
            feed.name: hub.version(feed, key)
            for feed, key in self._following.items()
            if feed.versions
        }
        await self.send_message(
            {
                "type": "ping",
                "now": epoch_ms(timezone.now()),
                "next_ms": HEARTBEAT_S * 1000,
                "versions": versions,
            }
        )

    async def drop(self, code: int) -> None:
        with suppress(Disconnected):
            await self.close(code)
        await self._finish(silent=code == CLOSE_SILENT)

    async def _finish(self, *, silent: bool) -> None:
        if not self.is_open:
            return
        self.is_open = False
        if self._heartbeat:
            self._heartbeat.cancel()
        for feed in list(self._following):
            self.unfollow(feed)
        await self.closed(silent=silent)


@cache
def _commands(consumer: type) -> dict[str, _Command]:
    return {
        name: _Command(handler, handler.fields)
        for name, handler in inspect.getmembers(consumer, inspect.iscoroutinefunction)
        if hasattr(handler, "fields")
    }


def _parse(text: str | None) -> Message:
    if text is None:
        raise RefusedError("malformed")
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise RefusedError("too_large")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise RefusedError("malformed") from None
    if (
        not isinstance(message, dict)
        or not isinstance(message.get("type"), str)
        or type(message.get("ref", 0)) is not int
    ):
        raise RefusedError("malformed")
    return message


def _same_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' validator takes any port of an allowed host, and any site when all are allowed."""
    host = headers.get(b"host", b"").decode("latin-1").lower()
    try:
        origin = urlsplit(headers.get(b"origin", b"").decode("latin-1").lower())
    except ValueError:
        return False
    domain, _ = split_domain_port(host)
    return bool(domain) and origin.netloc == host and validate_host(domain, settings.ALLOWED_HOSTS)

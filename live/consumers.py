"""The base of the site's one socket: its origin, its limits, its commands and its feeds."""

import logging
import time
from typing import ClassVar
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from live import heartbeat, metrics
from live.adapter.consumer import LeanConsumer
from live.admission import ADMITTED
from live.commands import Commands, parse
from live.feeds import Feed
from live.heartbeat import CLOSE_FLOOD, CLOSE_SILENT, HEARTBEAT_S, RESTING_BEATS
from live.hub import hub
from live.limits import TokenBucket
from live.refusals import Refusal, RefusedError
from live.wire import Message, encode, epoch_ms

logger = logging.getLogger(__name__)

_DROPPED = {CLOSE_SILENT: "silent", CLOSE_FLOOD: "flood"}
_PONG = b'{"type":"pong"}'


class LiveConsumer(LeanConsumer):
    commands: ClassVar[Commands]

    def __init__(self) -> None:
        super().__init__()
        self.following: dict[Feed, str] = {}
        self.heard_s = time.monotonic()
        self._messages = TokenBucket(burst=60, per_s=20, now_s=self.heard_s)
        self._excess = TokenBucket(burst=60, per_s=1, now_s=self.heard_s)
        self._ring = heartbeat.next_ring()
        self.is_open = False
        self.is_answering = False
        self._may_rest = False
        self._beats_to_skip = 0
        self._pinged_s = 0.0

    async def opened(self) -> None:
        """Called once the socket is accepted."""

    def still_here(self) -> None:
        """Called for an answered heartbeat, or one that an idle page is spared."""

    def is_busy(self) -> bool:
        """Whether there is more to do at each heartbeat, so that the command `pong` must run."""
        return False

    def is_idle(self) -> bool:
        followed = reversed(self.following.items())
        return all(hub.is_calm(feed, key) for feed, key in followed) and not self.is_busy()

    async def closed(self, *, silent: bool) -> None:
        """Called once, unless the process dies. `silent` means that the client was long gone."""

    async def follow(self, feed: Feed, key: str, *, onlooker: bool = False) -> None:
        """A socket follows one key of a feed at a time."""
        self.unfollow(feed)
        self.following[feed] = key
        await hub.follow(feed, key, self, onlooker=onlooker)
        if not self.is_open:
            hub.unfollow(feed, key, self)

    def unfollow(self, feed: Feed) -> None:
        if (key := self.following.pop(feed, None)) is not None:
            hub.unfollow(feed, key, self)

    async def tell(self, feed: Feed, text: str) -> None:
        """The hub's way in: a followed feed has a new state."""
        if self._beats_to_skip and not feed.is_calm(text):
            self._beats_to_skip = 0
        await self._send_text(text)

    async def _send_text(self, text: str) -> None:
        if self.is_open:
            await self.write(text)

    async def send_message(self, message: Message) -> None:
        await self._send_text(encode(message))

    async def disconnect(self, code: int | None) -> None:
        await self._finish(silent=False)

    async def connect(self) -> None:
        if not _same_origin(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        self.is_open = True
        self._ring.add(self)
        await self.beat(epoch_ms(timezone.now()))
        # Only when asked: other programs count on a ping every three seconds.
        self._may_rest = self.scope.get("query_string") == b"rests=1"
        self.is_answering = True
        try:
            await self.opened()
        except Exception:
            logger.exception("A socket could not be set up")
            await self.drop(1000)
        finally:
            self.scope[ADMITTED]()
            self.is_answering, self.heard_s = False, time.monotonic()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        self.heard_s = time.monotonic()
        within_limit = self._messages.take(self.heard_s)
        if not within_limit and not self._excess.take(self.heard_s):
            await self.drop(CLOSE_FLOOD)
            return
        self.is_answering = True
        try:
            await self._answer(text_data, within_limit=within_limit)
        finally:
            self.is_answering, self.heard_s = False, time.monotonic()

    def take_at_once(self, text: bytes) -> bool:
        """Most messages are a plain pong, which needs no turn of the loop."""
        if text != _PONG or not self.is_open or self.is_busy():
            return False
        self.heard_s = time.monotonic()
        if within_limit := self._messages.take(self.heard_s):
            self.still_here()
        return within_limit

    async def _answer(self, text: str | None, *, within_limit: bool) -> None:
        ref = None
        try:
            message = parse(text)
            ref = message.get("ref")
            if not within_limit:
                raise RefusedError(Refusal.TOO_FAST)
            await self._run(message)
        except RefusedError as refusal:
            await self._refuse(ref, refusal.code)
        except Exception:
            logger.exception("A socket command failed")
            await self._refuse(ref, Refusal.UNAVAILABLE)
        else:
            if ref is not None:
                await self.send_message({"type": "done", "ref": ref})

    async def _refuse(self, ref: int | None, code: Refusal) -> None:
        metrics.REFUSALS.labels(code).inc()
        await self.send_message({"type": "refused", "ref": ref, "code": code})

    async def _run(self, message: Message) -> None:
        found = self.commands.get(message["type"])
        if found is None:
            raise RefusedError(Refusal.UNKNOWN_COMMAND)
        await found.handler(self, **found.arguments_in(message))
        if self._beats_to_skip and not self.is_idle():
            self._beats_to_skip = 0
        metrics.COMMANDS.labels(message["type"]).observe(time.monotonic() - self.heard_s)

    async def beat(self, now_ms: int | None) -> None:
        if self._beats_to_skip and self.heard_s >= self._pinged_s:
            self._beats_to_skip -= 1
            self.heard_s = time.monotonic()
            self.still_here()
            return
        idle = self._may_rest and self.is_idle()
        self._beats_to_skip, self._pinged_s = RESTING_BEATS - 1 if idle else 0, time.monotonic()
        next_ms = (self._beats_to_skip + 1) * HEARTBEAT_S * 1000
        # Written by hand, as this runs for every socket every three seconds.
        versions = ",".join(
            [
                f'"{feed.name}":{"null" if (found := hub.version(feed, key)) is None else found}'
                for feed, key in self.following.items()
                if feed.versions
            ]
        )
        await self._send_text(
            f'{{"type":"ping","now":{now_ms},"next_ms":{next_ms},"versions":{{{versions}}}}}'
        )

    async def drop(self, code: int) -> None:
        if self.is_open and code in _DROPPED:
            metrics.DROPPED.labels(_DROPPED[code]).inc()
        await self.close(code)
        await self._finish(silent=code == CLOSE_SILENT)

    async def _finish(self, *, silent: bool) -> None:
        if not self.is_open:
            return
        self.is_open = False
        self._ring.discard(self)
        for feed in list(self.following):
            self.unfollow(feed)
        await self.closed(silent=silent)


def _same_origin(headers: dict[bytes, bytes]) -> bool:
    """Channels' validator takes any port of an allowed host, and any site when all are allowed."""
    host = headers.get(b"host", b"").decode("latin-1").lower()
    try:
        origin = urlsplit(headers.get(b"origin", b"").decode("latin-1").lower())
    except ValueError:
        return False
    domain, _ = split_domain_port(host)
    return bool(domain) and origin.netloc == host and validate_host(domain, settings.ALLOWED_HOSTS)

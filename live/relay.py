"""Carries announcements between processes, and notices when some may have been lost."""

import asyncio
import logging
import time
from collections.abc import Callable

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import TimeoutError as RedisTimeoutError

from live import background
from live.processes import BOOT_ID
from live.wire import Message

logger = logging.getLogger(__name__)

GROUP = "announcements.2"
# Every process sends a parcel each second, with news or without.
SILENCE_S = 2.5
# A process hears its own parcels too. This long without one, it subscribes afresh.
DEAF_S = 5


class Relay:
    def __init__(self, receive: Callable[[Message], object]) -> None:
        self.gaps = 0
        """Rises whenever an announcement may have been missed."""
        self._receive = receive
        self._outbox: list[Message] = []
        self._sending = self._failing = False
        self._sent = 0
        self._heard: dict[str, tuple[int, float]] = {}
        self._listener: asyncio.Task[None] | None = None
        self._joined_s = self._echo_s = time.monotonic()

    def start(self) -> None:
        if _has_peers():
            self._heard[BOOT_ID] = (0, time.monotonic())
            background.repeat(self._join_group, every_s=1)
            background.repeat(self._call_the_roll, every_s=1)

    def send(self, news: list[Message]) -> None:
        if _has_peers():
            self._outbox += news
            if not self._sending:
                self._sending = True
                background.spawn(self._empty_outbox())

    async def _empty_outbox(self) -> None:
        """One parcel at a time, so that a slow Redis gets fewer and larger ones."""
        while self._sending:
            news, self._outbox = self._outbox, []
            self._sent += 1
            parcel = {"type": "news", "from": BOOT_ID, "number": self._sent, "news": news}
            try:
                await get_channel_layer().group_send(GROUP, parcel)
                self._failing = False
            except Exception as error:
                if not self._failing:
                    logger.warning("Can't reach other processes; they will poll instead: %s", error)
                self._failing = True
            self._sending = bool(self._outbox)

    async def _join_group(self) -> None:
        """Starts the listener, and again once it has died or gone deaf."""
        layer = get_channel_layer()
        if self._listener is not None:
            deaf = time.monotonic() - max(self._joined_s, self._echo_s) > DEAF_S
            if not (deaf or self._listener.done()):
                return
            # The layer's own receiving task ends for good on a timeout. This gives it a new one.
            await layer.flush()
            self._listener.cancel()
            self.gaps += 1
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        self._listener, self._joined_s = background.spawn(self._listen(channel)), time.monotonic()

    async def _listen(self, channel: str) -> None:
        layer = get_channel_layer()
        while True:
            parcel = await layer.receive(channel)
            sender, number = parcel["from"], parcel["number"]
            if number != self._heard.get(sender, (0, 0))[0] + 1:
                self.gaps += 1
            self._heard[sender] = (number, time.monotonic())
            if sender == BOOT_ID:
                self._echo_s = time.monotonic()
            else:
                for news in parcel["news"]:
                    self._receive(news)

    async def _call_the_roll(self) -> None:
        self.send([])
        for sender, (_, heard_s) in list(self._heard.items()):
            if time.monotonic() - heard_s > SILENCE_S:
                # Another process may have died with news unsent. Our own silence means no Redis.
                self.gaps += 1
                if sender != BOOT_ID:
                    del self._heard[sender]
        if time.monotonic() - self._echo_s > DEAF_S:
            raise RedisTimeoutError("this process does not hear its own announcements")


def _has_peers() -> bool:
    return not isinstance(get_channel_layer(), InMemoryChannelLayer)

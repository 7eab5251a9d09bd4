"""Keeps this process's sockets up to date with the feeds they follow.

Announcements make that quick and polling makes it certain, so any announcement may be lost.
"""

import asyncio
import logging
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from channels.layers import get_channel_layer

from live import background
from live.database import in_thread
from live.feeds import Feed
from live.wire import Message, encode

logger = logging.getLogger(__name__)

BOOT_ID = uuid.uuid4().hex
GROUP = "announcements"
# Onlookers are written to in batches, so that a crowd does not hold up other games.
BATCH = 25


class Listener(Protocol):
    async def tell(self, feed: Feed, text: str) -> None: ...


@dataclass
class Topic:
    first: set[Listener] = field(default_factory=set)
    onlookers: set[Listener] = field(default_factory=set)
    text: str | None = None
    version: int | None = None


class Hub:
    def __init__(self) -> None:
        self._feeds: dict[str, Feed] = {}
        self._topics: defaultdict[Feed, dict[str, Topic]] = defaultdict(dict)
        self._loading: defaultdict[Feed, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._channel: str | None = None
        self._relay_failing = False

    def start(self, feeds: Iterable[Feed]) -> None:
        for feed in feeds:
            self._feeds[feed.name] = feed
            self._poll_forever(feed)
        background.repeat(self._join_group, every_s=5)

    async def follow(
        self, feed: Feed, key: str, listener: Listener, *, onlooker: bool = False
    ) -> None:
        """Sends the current state, and every later one until `unfollow`."""
        async with self._loading[feed]:
            topic = self._topics[feed].setdefault(key, Topic())
            # The newcomer joins after the load, or a change would reach it twice.
            placeholder = _Silent()
            topic.first.add(placeholder)
            try:
                await self._load(feed, [key])
                (topic.onlookers if onlooker else topic.first).add(listener)
            finally:
                self.unfollow(feed, key, placeholder)
        if topic.text is not None:
            await listener.tell(feed, topic.text)

    def unfollow(self, feed: Feed, key: str, listener: Listener) -> None:
        if topic := self._topics[feed].get(key):
            topic.first.discard(listener)
            topic.onlookers.discard(listener)
            if not topic.first and not topic.onlookers:
                del self._topics[feed][key]

    def version(self, feed: Feed, key: str) -> int | None:
        topic = self._topics[feed].get(key)
        return topic.version if topic else None

    def onlooker_counts(self, feed: Feed) -> dict[str, int]:
        return {key: len(t.onlookers) for key, t in self._topics[feed].items() if t.onlookers}

    def publish(self, feed: Feed, key: str, message: Message) -> None:
        """Sends a versioned state to its followers everywhere, after the commit."""
        news = {"key": key, "text": encode(message), "version": message["version"]}
        background.after_commit(partial(self._announce, {"feed": feed.name, **news}))

    def touch(self, feed: Feed, keys: Iterable[object]) -> None:
        """Has every process reload these keys for its followers, after the commit."""
        news = {"feed": feed.name, "keys": [str(key) for key in keys]}
        background.after_commit(partial(self._announce, news))

    async def _announce(self, news: Message) -> None:
        background.spawn(self._receive(news))
        try:
            await get_channel_layer().group_send(GROUP, {"type": "news", "from": BOOT_ID, **news})
            self._relay_failing = False
        except Exception as error:
            if not self._relay_failing:
                logger.warning("Can't reach other processes; they will poll instead: %s", error)
            self._relay_failing = True

    async def _join_group(self) -> None:
        # Repeated, because memberships expire and Redis may have been away.
        if self._channel is None:
            self._channel = await get_channel_layer().new_channel()
            background.spawn(self._listen(self._channel))
        await get_channel_layer().group_add(GROUP, self._channel)

    async def _listen(self, channel: str) -> None:
        while True:
            news = await get_channel_layer().receive(channel)
            if news["from"] != BOOT_ID and news["feed"] in self._feeds:
                background.spawn(self._receive(news))

    async def _receive(self, news: Message) -> None:
        feed = self._feeds[news["feed"]]
        if "keys" in news:
            await self._refresh(feed, news["keys"])
        else:
            await self._deliver(feed, news["key"], news["text"], news["version"])

    def _poll_forever(self, feed: Feed) -> None:
        async def poll() -> None:
            keys = list(self._topics[feed])
            if keys and feed.versions:
                stored = await in_thread(feed.versions, keys)
                keys = [key for key in stored if stored[key] != self.version(feed, key)]
            await self._refresh(feed, keys)

        background.repeat(poll, every_s=feed.poll_s)

    async def _refresh(self, feed: Feed, keys: Collection[str]) -> None:
        if followed := [key for key in keys if key in self._topics[feed]]:
            # One load at a time, or an older state without a version could land last.
            async with self._loading[feed]:
                await self._load(feed, followed)

    async def _load(self, feed: Feed, keys: Collection[str]) -> None:
        for key, message in (await in_thread(feed.load, keys)).items():
            await self._deliver(feed, key, encode(message), message.get("version"))

    async def _deliver(self, feed: Feed, key: str, text: str, version: int | None) -> None:
        topic = self._topics[feed].get(key)
        if topic is None or text == topic.text:
            return
        if version is not None and topic.version is not None and version <= topic.version:
            return
        topic.text, topic.version = text, version
        for listener in list(topic.first):
            await listener.tell(feed, text)
        if topic.onlookers:
            background.spawn(_tell_onlookers(feed, topic, text))


async def _tell_onlookers(feed: Feed, topic: Topic, text: str) -> None:
    for count, listener in enumerate(list(topic.onlookers)):
        if count % BATCH == 0:
            await asyncio.sleep(0)
        if topic.text is not text:
            return  # a newer state is on its way to everyone
        await listener.tell(feed, text)


class _Silent:
    """Holds a topic open while it loads."""

    async def tell(self, feed: Feed, text: str) -> None:
        pass


hub = Hub()

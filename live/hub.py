"""Keeps this process's sockets up to date with the feeds they follow.

Announcements make that quick and polling makes it certain, so any announcement may be lost.
"""

import asyncio
import itertools
import logging
import time
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from django.utils import timezone

from live import background
from live.database import in_thread
from live.feeds import Feed
from live.outages import is_outage
from live.peers import Peers, peers
from live.quarantine import Quarantine
from live.relay import Relay
from live.wire import Message, encode

logger = logging.getLogger(__name__)

# Onlookers are written to in batches, so that a crowd does not hold up other games.
BATCH = 25
# Keys loaded at once. It is also a poll's share, so that polling costs the same for any crowd.
SHARE = 50
VERSIONS_AT_ONCE = 256
# A feed that is only polled, such as the list of games, is renewed less often as its crowd grows.
TOLD_A_SECOND = 200


class Listener(Protocol):
    async def tell(self, feed: Feed, text: str) -> None: ...


@dataclass
class Topic:
    first: set[Listener] = field(default_factory=set)
    onlookers: set[Listener] = field(default_factory=set)
    text: str | None = None
    version: int | None = None
    loaded_s: float = 0

    def is_fresh_for_its_crowd(self) -> bool:
        crowd = len(self.first) + len(self.onlookers)
        return crowd > SHARE and time.monotonic() < self.loaded_s + crowd / TOLD_A_SECOND


class Hub:
    def __init__(self, others: Peers) -> None:
        self._peers = others
        self._feeds: dict[str, Feed] = {}
        self._topics: defaultdict[Feed, dict[str, Topic]] = defaultdict(dict)
        self._loading: defaultdict[Feed, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._next_load: dict[Feed, tuple[set[str], asyncio.Task[None]]] = {}
        self._failing = Quarantine[str]("live.feeds")
        self._relay = Relay(lambda news: background.spawn(self._receive(news)), others)

    def start(self, feeds: Iterable[Feed]) -> None:
        for feed in feeds:
            self._feeds[feed.name] = feed
            self._poll_forever(feed)
        self._relay.start()

    async def leave(self) -> None:
        """Tells the other processes that this one is stopping."""
        await self._relay.leave()

    async def follow(
        self, feed: Feed, key: str, listener: Listener, *, onlooker: bool = False
    ) -> None:
        """Sends the current state, and every later one until `unfollow`."""
        if (topic := self._topics[feed].get(key)) is None:
            topic = self._topics[feed][key] = Topic()
            if feed.about:
                self._relay.follow(feed.subject(key))
        # The newcomer joins after the load, or a change would reach it twice.
        placeholder = _Silent()
        topic.first.add(placeholder)
        try:
            await self.refresh(feed, [key])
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
                if feed.about:
                    self._relay.unfollow(feed.subject(key))

    def is_calm(self, feed: Feed, key: str) -> bool:
        topic = self._topics[feed].get(key)
        return topic is not None and topic.text is not None and feed.is_calm(topic.text)

    def version(self, feed: Feed, key: str) -> int | None:
        topic = self._topics[feed].get(key)
        return topic.version if topic else None

    def onlooker_counts(self, feed: Feed) -> dict[str, int]:
        return {key: len(t.onlookers) for key, t in self._topics[feed].items() if t.onlookers}

    def publish(self, feed: Feed, key: str, message: Message) -> None:
        """Sends a versioned state to its followers everywhere, after the commit."""
        news = {"key": key, "text": encode(message), "version": message["version"]}
        background.after_commit(partial(self._announce, feed, {"feed": feed.name, **news}))

    def touch(self, feed: Feed, keys: Iterable[object]) -> None:
        """Has these keys reloaded for their followers everywhere, after the commit."""
        news = {"feed": feed.name, "keys": [str(key) for key in keys]}
        background.after_commit(partial(self._announce, feed, news))

    async def refresh(self, feed: Feed, keys: Iterable[str]) -> None:
        """Reloads these keys for this process's followers."""
        topics = self._topics[feed]
        followed = [key for key in keys if key in topics]
        if not feed.about:
            followed = [key for key in followed if not topics[key].is_fresh_for_its_crowd()]
        if followed:
            # All who ask while a load is under way share the next one.
            if feed not in self._next_load:
                self._next_load[feed] = (set(), asyncio.create_task(self._load(feed)))
            wanted, load = self._next_load[feed]
            wanted.update(followed)
            await asyncio.shield(load)

    async def _load(self, feed: Feed) -> None:
        # One load at a time, or an older state without a version could land last.
        async with self._loading[feed]:
            await self._relay.settle()
            for keys in _shares(list(self._next_load.pop(feed)[0])):
                for key, message in (await in_thread(self._read, feed, keys)).items():
                    await self._deliver(feed, key, encode(message), message.get("version"))

    def _read(self, feed: Feed, keys: Collection[str]) -> Mapping[str, Message]:
        now = timezone.now()
        failing = self._failing.keys(now)
        keys = [key for key in keys if f"{key} of {feed.name}" not in failing]
        try:
            return feed.load(keys)
        except Exception as error:
            if is_outage(error):
                raise
        found: dict[str, Message] = {}
        for key in keys:
            with self._failing.trying(f"{key} of {feed.name}", now):
                found |= feed.load([key])
        return found

    async def _announce(self, feed: Feed, news: Message) -> None:
        assert feed.about
        if "keys" in news:
            for key in news["keys"]:
                self._relay.send(feed.subject(key), {"feed": feed.name, "keys": [key]})
        else:
            self._relay.send(feed.subject(news["key"]), news)
        await self._receive(news)

    async def _receive(self, news: Message) -> None:
        feed = self._feeds.get(news["feed"])
        if feed and "keys" in news:
            await self.refresh(feed, news["keys"])
        elif feed:
            await self._deliver(feed, news["key"], news["text"], news["version"])

    def _poll_forever(self, feed: Feed) -> None:
        unpolled: deque[str] = deque()
        settled, rounds = 0, itertools.count()

        async def poll() -> None:
            nonlocal settled
            gaps, topics = self._peers.gaps, self._topics[feed]
            if feed.poll_all or gaps != settled or len(topics) <= SHARE:
                unpolled.clear()
                keys = list(topics)
            elif next(rounds) % (len(self._peers) + 1):
                return  # several processes poll no more than one would
            else:
                unpolled.extend(() if unpolled else topics)
                keys = [unpolled.popleft() for _ in range(min(SHARE, len(unpolled)))]
            if keys and feed.versions:
                stored: dict[str, int] = {}
                for share in _shares(keys, VERSIONS_AT_ONCE):
                    stored |= await in_thread(feed.versions, share)
                keys = [k for k, v in stored.items() if k in topics and v != topics[k].version]
            for share in _shares(keys):
                await self.refresh(feed, share)
            settled = gaps

        poll.__name__ = f"poll_{feed.name}"
        background.repeat(poll, every_s=feed.poll_s)

    async def _deliver(self, feed: Feed, key: str, text: str, version: int | None) -> None:
        topic = self._topics[feed].get(key)
        if topic is None:
            return
        topic.loaded_s = time.monotonic()
        if text == topic.text:
            return
        if version is not None and topic.version is not None and version <= topic.version:
            return
        topic.text, topic.version = text, version
        for listener in list(topic.first):
            await _tell(listener, feed, text)
        if topic.onlookers:
            background.spawn(_tell_onlookers(feed, topic, text))


def _shares(keys: list[str], size: int = SHARE) -> Iterable[Collection[str]]:
    return (keys[first : first + size] for first in range(0, len(keys), size))


async def _tell_onlookers(feed: Feed, topic: Topic, text: str) -> None:
    for count, listener in enumerate(list(topic.onlookers)):
        if count % BATCH == 0:
            await asyncio.sleep(0)
        if topic.text is not text:
            return  # a newer state is on its way to everyone
        await _tell(listener, feed, text)


async def _tell(listener: Listener, feed: Feed, text: str) -> None:
    try:
        await listener.tell(feed, text)
    except Exception:
        logger.exception("A socket could not be told of %s", feed.name)


class _Silent:
    """Holds a topic open while it loads."""

    async def tell(self, feed: Feed, text: str) -> None:
        pass


hub = Hub(peers)

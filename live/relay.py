"""Carries news to the processes that follow its subject, each subject as a channel layer group."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress

from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import TimeoutError as RedisTimeoutError

from live import background, metrics
from live.peers import CALL_EVERY_S, SILENCE_S, Peers
from live.processes import BOOT_ID
from live.wire import Message

logger = logging.getLogger(__name__)

ROLL = "roll.3"
# A process hears its own roll calls too. This long without one, it has lost Redis.
CUT_OFF_S = 2.5
# And after this long, it subscribes afresh.
DEAF_S = 5
# A new process assumes company until the others have had time to be heard.
MEETING_S = 3
JOINING_S = 0.25
JOINS_AT_ONCE = 20


class Relay:
    def __init__(self, receive: Callable[[Message], object], peers: Peers) -> None:
        self._receive, self._peers = receive, peers
        self._outbox: defaultdict[str, list[Message]] = defaultdict(list)
        self._followed = Counter[str]()
        self._joined: set[str] = set()
        self._changed: set[str] = set()
        self._settled = asyncio.Event()
        self._settled.set()
        self._channel = ""
        self._unsent = 0
        self._meeting_until_s = 0.0
        self._call_due = self._failing = self._slow = self._left = False
        self._courier: asyncio.Task[None] | None = None
        self._listener: asyncio.Task[None] | None = None
        self._listening_s = self._echo_s = time.monotonic()

    def start(self) -> None:
        if _has_redis():
            self._echo_s = time.monotonic()
            self._meeting_until_s = self._echo_s + MEETING_S
            background.repeat(self._keep_listening, every_s=1)
            background.repeat(self._call_the_roll, every_s=CALL_EVERY_S)

    def send(self, subject: str, news: Message) -> None:
        if self._has_company():
            self._outbox[subject].append(news)
            self._wake()
        else:
            self._unsent += 1  # there may be a process that this one has not met yet

    def follow(self, subject: str) -> None:
        self._followed[subject] += 1
        self._note_change(subject)

    def unfollow(self, subject: str) -> None:
        self._followed[subject] -= 1
        if not self._followed[subject]:
            del self._followed[subject]
            self._note_change(subject)

    async def settle(self) -> None:
        """Call before a first load, or a change just after it could go unheard."""
        if self._settled.is_set() or self._failing or self._slow:
            return
        try:
            async with asyncio.timeout(JOINING_S):
                await self._settled.wait()
        except TimeoutError:
            self._slow = True  # the polls will find such a change

    async def leave(self) -> None:
        """So that the others need not wait for a silence."""
        self._left, self._call_due = True, False
        if self._peers:
            with suppress(Exception):
                async with asyncio.timeout(1):
                    await get_channel_layer().group_send(ROLL, {"from": BOOT_ID, "leaving": True})

    def _has_company(self) -> bool:
        return bool(self._peers) or time.monotonic() < self._meeting_until_s

    def _note_change(self, subject: str) -> None:
        """A process that is alone joins nothing."""
        if (self._has_company() and subject in self._followed) != (subject in self._joined):
            self._changed.add(subject)
            if subject in self._followed:
                self._settled.clear()
            self._wake()

    def _wake(self) -> None:
        if self._courier is None or self._courier.done():
            self._courier = background.spawn(self._work_off())

    async def _work_off(self) -> None:
        """One thing at a time, so that a slow Redis gets fewer and larger parcels."""
        while self._call_due or self._outbox or self._changed:
            try:
                await self._do_next()
                self._failing = self._slow = False
            except Exception as error:
                if not self._failing:
                    logger.warning("Can't reach other processes; they will poll instead: %s", error)
                self._failing = True
                self._unsent += 1
                self._outbox.clear()
                self._changed.clear()
                self._settled.set()

    async def _do_next(self) -> None:
        layer = get_channel_layer()
        if self._call_due:
            self._call_due = False
            await layer.group_send(ROLL, self._peers.call(unsent=self._unsent))
        if self._outbox:
            subject = next(iter(self._outbox))
            await layer.group_send(subject, {"from": BOOT_ID, "news": self._outbox.pop(subject)})
        # These wait for no answer from Redis, so several fit between two parcels.
        for _ in range(min(JOINS_AT_ONCE, len(self._changed))):
            subject = self._changed.pop()
            if subject in self._followed:
                await layer.group_add(subject, self._channel)
                self._joined.add(subject)
            else:
                self._joined.discard(subject)
                await layer.group_discard(subject, self._channel)
        if not self._changed:
            self._settled.set()

    async def _keep_listening(self) -> None:
        """Starts the listener, and again once it has died or gone deaf."""
        layer = get_channel_layer()
        if self._listener is not None:
            deaf = time.monotonic() - max(self._listening_s, self._echo_s) > DEAF_S
            if not (deaf or self._listener.done()):
                # Those from while it was alone, and any that failed.
                for subject in self._followed.keys() ^ self._joined if self._peers else ():
                    self._note_change(subject)
                return
            # The layer's own receiving task ends for good on a timeout. This gives it a new one.
            await layer.flush()
            self._listener.cancel()
            self._joined.clear()
            self._peers.gaps += 1
        self._channel = await layer.new_channel()
        await layer.group_add(ROLL, self._channel)
        self._listener = background.spawn(self._listen(self._channel))
        self._listening_s = time.monotonic()

    async def _listen(self, channel: str) -> None:
        layer = get_channel_layer()
        while True:
            parcel = await layer.receive(channel)
            ours = parcel["from"] == BOOT_ID
            if "news" not in parcel:
                self._hear_call(parcel, ours=ours)
            elif not ours:
                metrics.NEWS_HEARD.inc(len(parcel["news"]))
                for news in parcel["news"]:
                    self._receive(news)

    def _hear_call(self, call: Message, *, ours: bool) -> None:
        now_s, was_alone = time.monotonic(), not self._peers
        if ours:
            if now_s - self._echo_s > SILENCE_S - CALL_EVERY_S:
                self._peers.excuse_all(now_s)
            self._echo_s = now_s
        self._peers.hear(call, now_s)
        if was_alone and self._peers:
            for subject in self._followed:
                self._note_change(subject)

    async def _call_the_roll(self) -> None:
        self._peers.elect(now_s=time.monotonic(), epoch_s=time.time())
        if not self._left:
            self._call_due = True
            self._wake()
        unheard_s = time.monotonic() - self._echo_s
        if unheard_s > CUT_OFF_S:
            self._peers.gaps += 1
        if unheard_s > DEAF_S:
            raise RedisTimeoutError("this process does not hear its own announcements")


def _has_redis() -> bool:
    return not isinstance(get_channel_layer(), InMemoryChannelLayer)

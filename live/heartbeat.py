"""Pings every open socket, and gives up those that have fallen silent."""

import asyncio
import itertools
import logging
import time
from typing import Protocol

from django.utils import timezone

from live import background, metrics
from live.wire import epoch_ms

logger = logging.getLogger(__name__)

HEARTBEAT_S = 3
# An idle page is pinged at every third beat. The documented nginx cuts off a silence of 12 s.
RESTING_BEATS = 3
SILENCE_S = 10
CLOSE_SILENT = 4408
CLOSE_FLOOD = 4429
CLOSE_STOPPING = 4503


class Socket(Protocol):
    heard_s: float
    is_answering: bool

    async def beat(self, now_ms: int | None) -> None: ...
    async def drop(self, code: int) -> None: ...


# The open sockets, in groups that take turns at the heartbeat. A timer for each costs far more.
_rings: list[set[Socket]] = [set() for _ in range(30)]
_arrivals = itertools.count()


def open_sockets() -> int:
    return sum(map(len, _rings))


metrics.SOCKETS.set_function(open_sockets)


def next_ring() -> set[Socket]:
    return _rings[next(_arrivals) % len(_rings)]


def start() -> None:
    """The server leads, because browsers slow the timers of a hidden tab but not its socket."""
    tick_s = HEARTBEAT_S / len(_rings)

    async def beat() -> None:
        began_s = time.monotonic()
        for count, ring in enumerate(itertools.cycle(_rings)):
            now_s = time.monotonic()
            await _ping(ring, now_s)
            background.note_progress(beat)
            # By the clock, so that delays don't add up; but a long one is not made up for.
            began_s = max(began_s, now_s - count * tick_s - HEARTBEAT_S / 2)
            await asyncio.sleep(began_s + (count + 1) * tick_s - time.monotonic())

    background.repeat(beat, every_s=tick_s)


async def _ping(ring: set[Socket], now_s: float) -> None:
    now_ms = epoch_ms(timezone.now())
    for consumer in list(ring):
        # Answers queue up behind a slow command. Dropping it would only add to the load.
        if now_s - consumer.heard_s > SILENCE_S and not consumer.is_answering:
            background.spawn(consumer.drop(CLOSE_SILENT))
            continue
        try:
            await consumer.beat(now_ms)
        except Exception:
            logger.exception("A socket could not be pinged, and is dropped")
            background.spawn(consumer.drop(CLOSE_SILENT))


async def close_all() -> None:
    """Closes each socket as soon as it has had the answer to its last command."""
    while any(_rings):
        idle = [consumer for ring in _rings for consumer in ring if not consumer.is_answering]
        await asyncio.gather(*(each.drop(CLOSE_STOPPING) for each in idle), return_exceptions=True)
        await asyncio.sleep(0.005)

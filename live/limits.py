"""Rate limits."""

import logging
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache
from redis import RedisError

from live.refusals import Refusal, RefusedError

logger = logging.getLogger(__name__)

# Guests cost nothing to make, but a whole school is behind one address too.
SHARES_AN_ADDRESS = 100


def spend(key: str, *, limit: int, window_s: int, code: Refusal = Refusal.TOO_FAST) -> None:
    """Counts one use across all processes, and refuses past `limit` in a window."""
    key = f"limit:{key}"
    try:
        used = 1 if cache.add(key, 1, window_s) else cache.incr(key)
        if used == 1:
            # Redis recreates a key that expires during `incr`, and without a lifetime.
            cache.touch(key, window_s)
    except ValueError:  # the window closed between the two calls
        return
    except RedisError as error:
        logger.warning("Rate limits are off while Redis is away: %s", error)
        return
    if used > limit:
        raise RefusedError(code)


class Limit(NamedTuple):
    key: str
    most: int
    window_s: int
    code: Refusal


def spend_all(*limits: Limit) -> None:
    """Counts one use against each, or against none: what one refuses must not use up another."""
    for place, each in enumerate(limits):
        try:
            spend(each.key, limit=each.most, window_s=each.window_s, code=each.code)
        except RefusedError:
            for spent in limits[: place + 1]:
                refund(spent.key)
            raise


class Allowance(NamedTuple):
    """So much for each player, and `SHARES_AN_ADDRESS` times as much for each address."""

    name: str
    most: int
    window_s: int
    code: Refusal
    code_of_address: Refusal

    def spend(self, *, player_id: int, address: str) -> None:
        shared = self.most * SHARES_AN_ADDRESS
        spend_all(
            Limit(f"{self.name}:{player_id}", self.most, self.window_s, self.code),
            Limit(f"{self.name}:{address}", shared, self.window_s, self.code_of_address),
        )


def refund(key: str, uses: int = 1) -> None:
    with suppress(ValueError, RedisError):  # the first if the window has closed
        cache.decr(f"limit:{key}", uses)


def forgive(key: str) -> int:
    """Starts the count again, and returns what it was."""
    used = 0
    with suppress(RedisError):
        used = cache.get(f"limit:{key}", 0)
        cache.delete(f"limit:{key}")
    return used


class TokenBucket:
    """A limit that lives with one socket and costs no I/O."""

    def __init__(self, *, burst: int, per_s: float, now_s: float) -> None:
        self._burst, self._per_s = burst, per_s
        self._tokens, self._counted_s = float(burst), now_s

    def take(self, now_s: float) -> bool:
        self._tokens = min(self._burst, self._tokens + (now_s - self._counted_s) * self._per_s)
        self._counted_s = now_s
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

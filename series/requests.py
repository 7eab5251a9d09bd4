"""Waiting rematch requests. They may lapse, so they live in the cache."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from live import processes
from live.processes import BOOT_ID

# Never deleted, since a cache cannot roll back. Its `SeriesGame` says whether one still counts.
_KEEP_EXTRA_S = 60 * 60


@dataclass(frozen=True)
class Request:
    deadline_at: datetime
    boot_id: str


def hold(game_id: str, now: datetime) -> None:
    deadline_at = now + timedelta(seconds=settings.REMATCH_SECONDS)
    cache.set(_key(game_id), (deadline_at, BOOT_ID), settings.REMATCH_SECONDS + _KEEP_EXTRA_S)


def find(game_id: str) -> Request | None:
    """None when the cache has lost the request, or the process that took it has died."""
    try:
        held = cache.get(_key(game_id))
        request = held and Request(*held)
        return request if request and processes.is_alive(request.boot_id) else None
    except RedisError:
        return None


def _key(game_id: str) -> str:
    return f"rematch.1:{game_id}"

"""What `/healthz` asks. Each check has a time limit, since a service that hangs is down too."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.core.cache import cache
from django.db import connection

from games import timers

ANSWER_WITHIN_S = 2
TIMERS_STALLED_S = 3


def _database() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        return True
    finally:
        connection.close()


def _redis() -> bool:
    if settings.REDIS_URL:
        cache.set("health", 1, 10)
    return True


def _timers() -> bool:
    """They write to the database every second, so a full disk shows here."""
    return timers.stalled_s() < TIMERS_STALLED_S


CHECKS: dict[str, tuple[Callable[[], bool], str]] = {
    "database": (_database, "database unreachable"),
    "redis": (_redis, "redis unreachable"),
    "timers": (_timers, "timers stalled"),
}

_threads = ThreadPoolExecutor(len(CHECKS), "health")
_latest: dict[str, Future[bool]] = {}


def problems(names: Collection[str]) -> list[str]:
    for name in names:
        # After an outage every open tab asks at once. They share the check that is under way.
        if name not in _latest or _latest[name].done():
            _latest[name] = _threads.submit(CHECKS[name][0])
    checks = {name: _latest[name] for name in names}
    wait(checks.values(), ANSWER_WITHIN_S)
    return [
        CHECKS[name][1]
        for name, check in checks.items()
        if not check.done() or check.exception() or not check.result()
    ]

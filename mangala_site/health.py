"""What `/healthz` asks. Each check has a time limit, since a service that hangs is down too."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.core.cache import cache
from django.db import connection

from games import timers
from live import background

ANSWER_WITHIN_S = 2
TIMERS_STALLED_S = 3


class _UnhealthyError(Exception):
    """Its arguments are safe to show to anyone."""


def _database() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    finally:
        connection.close()


def _redis() -> None:
    if settings.REDIS_URL:
        cache.set("health", 1, 10)


def _timers() -> None:
    """They write to the database every second, so a full disk shows here."""
    if timers.stalled_s() >= TIMERS_STALLED_S:
        raise _UnhealthyError


def _loops() -> None:
    if names := background.stalled():
        raise _UnhealthyError(", ".join(names))


CHECKS: dict[str, tuple[Callable[[], None], str]] = {
    "database": (_database, "database unreachable"),
    "redis": (_redis, "redis unreachable"),
    "timers": (_timers, "timers stalled"),
    "loops": (_loops, "loops stalled"),
}

_threads = ThreadPoolExecutor(len(CHECKS), "health")
_latest: dict[str, Future[None]] = {}


def problems(names: Collection[str]) -> dict[str, str]:
    """A line for each of these checks that fails."""
    for name in names:
        # After an outage every open tab asks at once. They share the check that is under way.
        if name not in _latest or _latest[name].done():
            _latest[name] = _threads.submit(CHECKS[name][0])
    checks = {name: _latest[name] for name in names}
    wait(checks.values(), ANSWER_WITHIN_S)
    found = {}
    for name, check in checks.items():
        if error := check.exception() if check.done() else TimeoutError():
            # Other errors may quote an address or a password.
            details = error.args if isinstance(error, _UnhealthyError) else ()
            found[name] = ": ".join([CHECKS[name][1], *details])
    return found

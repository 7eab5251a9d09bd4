"""Who is here. A killed process says no goodbyes, so presence is a lease in the cache.

The lease is when a player was last heard. `Player.online` follows it, which turns a lapse into
one event that exactly one process acts on. Each process keeps all of its leases under one key,
so a second's heartbeats cost one write.
"""

import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from live.processes import BOOT_ID
from live.quarantine import Quarantine
from players.actions import set_online
from players.models import Player

_ROLL = "leases.2"
_OURS = f"{_ROLL}:{BOOT_ID}"
_LEAVING_AT_ONCE = 100

_heard: dict[int, datetime] = {}
_writing = threading.Lock()
_failing = Quarantine[int]("players.presence")
# Signs of life were lost until then, because Redis was away.
_deaf_until = datetime.min.replace(tzinfo=UTC)


def hear(player_id: int, now: datetime) -> None:
    """Notes a sign of life, for the next `renew`. Call it on the event loop."""
    _heard[player_id] = now


def take_heard() -> dict[int, datetime]:
    heard = dict(_heard)
    _heard.clear()
    return heard


def arrive(player_ids: Collection[int], now: datetime) -> None:
    away = Player.objects.filter(pk__in=player_ids, online=False)
    for player_id in away.values_list("pk", flat=True):
        # First, or the old lease would undo the player's return.
        with suppress(RedisError):
            _write({player_id: now}, now)
        with _failing.trying(player_id, now):
            set_online(player_id=player_id, online=True, now=now)


def renew(heard: Mapping[int, datetime], now: datetime) -> None:
    try:
        _write(heard, now)
    finally:
        # Also without Redis: a process that still has it will take these players for gone.
        if heard and (returned := heard.keys() - _online() - _failing.keys(now)):
            arrive(returned, now)


def sweep(*, now: datetime, up_since: datetime) -> None:
    """Takes offline whoever has not been heard for too long while the site was up."""
    online = _online()
    lapsed_s = now.timestamp() - settings.OFFLINE_SECONDS
    leased: set[int] = set()
    present: set[int] = set()
    for leases in _read():
        leased.update(leases)
        present.update([player_id for player_id, at_s in leases.items() if at_s > lapsed_s])
    if unknown := online - leased:
        # New players or an emptied cache: the wait starts now.
        _write(dict.fromkeys(unknown, now), now)
    if max(up_since, _deaf_until).timestamp() <= lapsed_s:
        # When a whole class leaves at once, moves must not wait for all of them.
        for player_id in sorted(online & leased - present - _failing.keys(now))[:_LEAVING_AT_ONCE]:
            with _failing.trying(player_id, now):
                set_online(player_id=player_id, online=False, now=now)


def _online() -> set[int]:
    return set(Player.objects.filter(online=True).values_list("pk", flat=True))


def _keep_s() -> float:
    return float(settings.OFFLINE_SECONDS + 120)


def _write(heard: Mapping[int, datetime], now: datetime) -> None:
    global _deaf_until
    oldest_s = now.timestamp() - _keep_s()
    try:
        with _writing:
            leases = {pk: at_s for pk, at_s in cache.get(_OURS, {}).items() if at_s > oldest_s}
            leases.update({pk: at.timestamp() for pk, at in heard.items()})
            cache.set(_OURS, leases, _keep_s())
    except RedisError:
        _deaf_until = now
        raise


def _read() -> Collection[dict[int, float]]:
    roll = set(cache.get(_ROLL, []))
    found = cache.get_many(roll | {_OURS})
    # Two processes may overwrite each other here; the loser adds itself again a second later.
    if found.keys() != roll:
        cache.set(_ROLL, list(found), None)
    return list(found.values())

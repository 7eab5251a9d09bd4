"""Who is here. A killed process says no goodbyes, so presence is a lease in the cache.

The lease is when a player was last heard. `Player.online` follows it, which turns a lapse into
one event that exactly one process acts on. Each process keeps all of its leases under one key,
so a second's heartbeats cost one write.
"""

import threading
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from live.heartbeat import HEARTBEAT_S, SILENCE_S
from live.prepared import prepared
from live.processes import BOOT_ID
from live.quarantine import Quarantine
from players.actions import set_online
from players.models import Player

_ROLL = "leases.2"
_OURS = f"{_ROLL}:{BOOT_ID}"
_ARRIVED = "arrived.1:"
_CHANGES_AT_ONCE = 100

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
    for player_id in player_ids:
        # First, or the old lease would undo the player's return. Writing all leases costs more.
        with suppress(RedisError):
            cache.set(f"{_ARRIVED}{player_id}", now.timestamp(), _keep_s())
        with _failing.trying(player_id, now):
            set_online(player_id=player_id, online=True, now=now)


def renew(heard: Mapping[int, datetime], now: datetime) -> None:
    try:
        _write(heard, now)
    except RedisError:
        # A process that still has Redis will take these players for gone.
        arrive(heard.keys() - _online() - _failing.keys(now), now)
        raise


def heard_by(boot_id: str) -> list[int]:
    """The players whom that process had heard shortly before it last wrote."""
    leases: dict[int, float] = cache.get(f"{_ROLL}:{boot_id}", {})
    since_s = max(leases.values(), default=0) - SILENCE_S
    return [player_id for player_id, at_s in leases.items() if at_s > since_s]


def heard_since(moment: datetime) -> set[int]:
    since_s = moment.timestamp()
    return {pk for leases in _read() for pk, at_s in leases.items() if at_s > since_s}


def sweep(*, now: datetime, up_since: datetime) -> None:
    """Takes offline whoever has long been unheard while the site was up, and the reverse."""
    online = _online()
    lapsed_s = now.timestamp() - settings.OFFLINE_SECONDS
    leased: set[int] = set()
    present: set[int] = set()
    for leases in (all_leases := _read()):
        leased.update(leases)
        present.update([player_id for player_id, at_s in leases.items() if at_s > lapsed_s])
    if unknown := online - leased:
        # New players or an emptied cache: the wait starts now.
        _write(dict.fromkeys(unknown, now), now)
    lately_s = now.timestamp() - HEARTBEAT_S
    away = present - online - _failing.keys(now)
    returned = [pk for pk in away if any(each.get(pk, 0) > lately_s for each in all_leases)]
    arrive(returned[:_CHANGES_AT_ONCE], now)
    if max(up_since, _deaf_until).timestamp() <= lapsed_s:
        # When a whole class leaves at once, moves must not wait for all of them.
        for player_id in sorted(online & leased - present - _failing.keys(now))[:_CHANGES_AT_ONCE]:
            if cache.get(f"{_ARRIVED}{player_id}", 0) <= lapsed_s:
                with _failing.trying(player_id, now):
                    set_online(player_id=player_id, online=False, now=now)


def _online() -> set[int]:
    return set(_online_ids())


@prepared
def _online_ids() -> Iterable[int]:
    return Player.objects.filter(online=True).values_list("pk", flat=True)


def _keep_s() -> float:
    return float(settings.OFFLINE_SECONDS + 120)


def _write(heard: Mapping[int, datetime], now: datetime) -> None:
    global _deaf_until
    oldest_s = now.timestamp() - _keep_s()
    try:
        with _writing:
            found = cache.get_many([_OURS, _ROLL])
            leases = {pk: at_s for pk, at_s in found.get(_OURS, {}).items() if at_s > oldest_s}
            leases.update({pk: at.timestamp() for pk, at in heard.items()})
            cache.set(_OURS, leases, _keep_s())
            if _OURS not in (roll := found.get(_ROLL, [])):
                cache.set(_ROLL, [*roll, _OURS], None)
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

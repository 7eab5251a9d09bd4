"""Who is here. A killed process says no goodbyes, so presence is a lease in the cache.

The lease is when a player was last heard. `Player.online` follows it, which turns a lapse into
one event that exactly one process acts on.
"""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from players.actions import set_online
from players.models import Player

_KEEP_S = 2 * 24 * 60 * 60

_heard: dict[int, datetime] = {}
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
        set_online(player_id=player_id, online=True, now=now)


def renew(heard: Mapping[int, datetime], now: datetime) -> None:
    global _deaf_until
    try:
        cache.set_many({_key(player_id): at for player_id, at in heard.items()}, _KEEP_S)
    except RedisError:
        _deaf_until = now
        raise
    arrive(heard, now)


def sweep(*, now: datetime, up_since: datetime) -> None:
    """Takes offline whoever has not been heard for too long while the site was up."""
    online = list(Player.objects.filter(online=True).values_list("pk", flat=True))
    leases = cache.get_many([_key(player_id) for player_id in online])
    for player_id in online:
        heard_at = leases.get(_key(player_id))
        if heard_at is None:
            # A new player or an emptied cache: the wait starts now.
            cache.add(_key(player_id), now, _KEEP_S)
        elif now - max(heard_at, up_since, _deaf_until) >= timedelta(
            seconds=settings.OFFLINE_SECONDS
        ):
            # Left in place, the old lease would undo the player's return before it is renewed.
            cache.delete(_key(player_id))
            set_online(player_id=player_id, online=False, now=now)


def _key(player_id: int) -> str:
    return f"heard:{player_id}"

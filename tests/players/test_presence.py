import pytest
from redis import RedisError

from players import presence
from players.actions import create_guest, set_online
from tests.scripted import T0, at

pytestmark = pytest.mark.django_db


def online_at(player, when, up_since=T0):
    presence.sweep(now=at(when), up_since=up_since)
    player.refresh_from_db()
    return player.online


def test_offline_after_fifteen_silent_seconds():
    player = create_guest()
    presence.renew({player.pk: at(10)}, at(10))
    assert online_at(player, 24.9)
    assert not online_at(player, 25)


def test_return_is_not_undone_by_the_old_lease():
    player = create_guest()
    presence.renew({player.pk: T0}, T0)
    assert not online_at(player, 20)
    presence.arrive([player.pk], at(30))
    assert online_at(player, 30)


def test_outage_takes_nobody_offline():
    player = create_guest()
    presence.renew({player.pk: T0}, T0)
    assert online_at(player, 114, up_since=at(100))
    assert not online_at(player, 115, up_since=at(100))


def test_emptied_cache_starts_the_wait_again():
    player = create_guest()
    assert online_at(player, 100)
    assert online_at(player, 114)
    assert not online_at(player, 115)


def test_guests_made_near_each_other_have_different_four_digit_numbers():
    player = create_guest()
    numbers = {type(player)(pk=pk).guest_number for pk in range(1, 9001)}
    assert numbers == set(range(1000, 10_000))


def test_time_without_redis_takes_nobody_offline(settings, dead_port, monkeypatch):
    monkeypatch.setattr(presence, "_deaf_until", T0)
    player, working = create_guest(), settings.CACHES
    presence.renew({player.pk: T0}, T0)
    backend = "django.core.cache.backends.redis.RedisCache"
    settings.CACHES = {
        "default": {"BACKEND": backend, "LOCATION": f"redis://127.0.0.1:{dead_port}"}
    }
    # As another process would, if only this one were cut off.
    set_online(player_id=player.pk, online=False, now=at(15))
    with pytest.raises(RedisError):
        presence.renew({player.pk: at(20)}, at(20))
    settings.CACHES = working
    assert online_at(player, 34)
    assert not online_at(player, 35)

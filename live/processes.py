"""Which server processes are alive, and what each last said about itself."""

import uuid
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from redis import RedisError

BOOT_ID = uuid.uuid4().hex
LEASE_S = 5
_ROLL = "processes"

_reports: dict[str, dict[str, Any]] = {}


def report(facts: dict[str, Any]) -> None:
    """Renews this process's lease, and reads the others' reports."""
    global _reports
    cache.set(f"process:{BOOT_ID}", facts, LEASE_S)
    roll = cache.get(_ROLL, [])
    found = cache.get_many([f"process:{boot_id}" for boot_id in roll])
    _reports = {key.removeprefix("process:"): each for key, each in found.items()} | {
        BOOT_ID: facts
    }
    # Two processes may overwrite each other here; the loser adds itself again a second later.
    if BOOT_ID not in roll:
        cache.set(_ROLL, list(_reports), None)


def end_lease() -> None:
    """Ends this process's lease now, so that the others need not wait for it to run out."""
    with suppress(RedisError):
        cache.delete(f"process:{BOOT_ID}")


def is_alive(boot_id: str) -> bool:
    return boot_id == BOOT_ID or cache.has_key(f"process:{boot_id}")


def reports() -> list[dict[str, Any]]:
    """What the living processes said as of the last `report`. It never waits for the cache."""
    return list(_reports.values())

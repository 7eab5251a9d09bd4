"""Which server processes are alive, and what each last said about itself."""

from typing import Any

from django.core.cache import cache

from live.hub import BOOT_ID

LEASE_S = 5
_ROLL = "processes"


def report(facts: dict[str, Any]) -> None:
    cache.set(f"process:{BOOT_ID}", facts, LEASE_S)
    # Two processes may overwrite each other here; the loser adds itself again a second later.
    if BOOT_ID not in cache.get(_ROLL, []):
        cache.set(_ROLL, [*reports(), BOOT_ID], None)


def is_alive(boot_id: str) -> bool:
    return boot_id == BOOT_ID or cache.has_key(f"process:{boot_id}")


def reports() -> dict[str, dict[str, Any]]:
    """The facts of every living process, by boot id."""
    found = cache.get_many([f"process:{boot_id}" for boot_id in cache.get(_ROLL, [])])
    return {key.removeprefix("process:"): facts for key, facts in found.items()}

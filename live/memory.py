"""The cache of a site without Redis."""

import time
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.locmem import LocMemCache

from live import background
from live.database import in_thread


def start() -> None:
    async def forget() -> None:
        await in_thread(forget_expired)

    background.repeat(forget, every_s=30)


def forget_expired() -> None:
    """Django drops an expired key only when it is read again, which most never are."""
    cache: Any = caches["default"]
    if isinstance(caches["default"], LocMemCache):
        now_s = time.time()
        with cache._lock:
            for key in [
                k for k, until_s in cache._expire_info.items() if (until_s or now_s) < now_s
            ]:
                cache._delete(key)

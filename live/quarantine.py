"""Keeps one bad row from holding up the others that a loop works through."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from live import metrics
from live.outages import is_outage

logger = logging.getLogger(__name__)

Key = TypeVar("Key")

RETRY_AFTER = timedelta(minutes=1)


class Quarantine(Generic[Key]):
    def __init__(self, work: str) -> None:
        self._work = work
        self._until: dict[Key, datetime] = {}

    def keys(self, now: datetime) -> set[Key]:
        """Those that failed lately, for the loop to pass over."""
        self._until = {key: until for key, until in self._until.copy().items() if now < until}
        return set(self._until)

    @contextmanager
    def trying(self, key: Key, now: datetime) -> Iterator[None]:
        """Logs a failure and goes on. An outage is no fault of this row, and is raised."""
        try:
            yield
        except Exception as error:
            if is_outage(error):
                raise
            self._until[key] = now + RETRY_AFTER
            metrics.LOOP_FAILURES.labels(self._work).inc()
            # Enough of a game's id to find it in the admin, and too little to open it.
            logger.exception("%s failed for %.6s, and goes on with the others", self._work, key)

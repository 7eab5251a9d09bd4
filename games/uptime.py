"""The time that actions run on."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar

from django.db import connection
from django.utils import timezone

from games.actions import stamp_uptime
from games.actions.timing import OUTAGE
from games.models import Uptime
from live import background
from live.database import in_thread, in_thread_first

logger = logging.getLogger(__name__)

T = TypeVar("T")

STAMP_EVERY = timedelta(milliseconds=900)
# A server that has stood still for this long was asleep.
A_SLEEP = timedelta(minutes=2)

_stamping = threading.Lock()
_stamped_at: datetime | None = None
_up_since = timezone.now()


def now() -> datetime:
    """The current time, once any outage before it has been given back to the clocks.

    The first thing to run on a woken laptop may be a move and not the timer loop, so every
    action gets its time here. Call it outside a transaction.
    """
    global _stamped_at, _up_since
    with _stamping:
        moment = timezone.now()
        if _stamped_at is None or abs(moment - _stamped_at) >= STAMP_EVERY:
            woken = background.is_attached() and moment - (_stamped_at or moment) > A_SLEEP
            _up_since = stamp_uptime(now=moment, restarted=_stamped_at is None, woken=woken)
            if (woken or _up_since == moment) and _stamped_at is not None:
                lost_s = (moment - _stamped_at).total_seconds()
                logger.info("The clocks got back an outage of about %.0f s", lost_s)
            _stamped_at = moment
        return moment


def site_time() -> datetime:
    """For a process that is no server: the present, or the start of the outage that is under way.

    The next server moves every deadline by that outage's length.
    """
    present = timezone.now()
    uptime = Uptime.objects.first()
    return uptime.stamped_at if uptime and present - uptime.stamped_at > OUTAGE else present


def unstamped_s() -> float:
    return (timezone.now() - _stamped_at).total_seconds() if _stamped_at else 0


def up_since() -> datetime:
    return _up_since


async def act(action: Callable[..., T], **arguments: Any) -> T:
    """Runs an action from the event loop, giving it `now`."""
    return await in_thread(partial(_run, action, arguments))


async def act_first(action: Callable[..., T], **arguments: Any) -> T:
    """As `act`, ahead of other work that is waiting."""
    return await in_thread_first(partial(_run, action, arguments))


def _run(action: Callable[..., T], arguments: dict[str, Any]) -> T:
    # Waiting for the database can take the whole of an outage, so the time is read afterwards.
    connection.ensure_connection()
    return action(now=now(), **arguments)

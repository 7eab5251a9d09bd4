"""The loops that every server process runs."""

from datetime import datetime, timedelta

from games import actions, uptime
from games.feeds import GAME
from games.models import Search
from live import background, processes
from live.database import in_thread
from live.hub import hub
from players import presence


def start() -> None:
    background.repeat(_enforce_deadlines, every_s=0.25)
    background.repeat(_track_presence, every_s=1)
    background.repeat(_report_process, every_s=1)
    background.repeat(_forget_dead_searches, every_s=60)


async def _enforce_deadlines() -> None:
    await uptime.act(actions.enforce_deadlines)


async def _track_presence() -> None:
    heard = presence.take_heard()

    def track(now: datetime) -> None:
        presence.renew(heard, now)
        presence.sweep(now=now, up_since=uptime.up_since())

    await uptime.act(track)


async def _report_process() -> None:
    await in_thread(processes.report, {"spectators": hub.onlooker_counts(GAME)})


async def _forget_dead_searches() -> None:
    def forget(now: datetime) -> None:
        Search.objects.filter(alive_until__lt=now - timedelta(minutes=1)).delete()

    await uptime.act(forget)

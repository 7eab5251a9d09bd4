"""The loops of deadlines, presence and the lobby."""

from collections import Counter
from datetime import datetime

from games import actions, returning, uptime
from games.actions.searching import pair_searchers
from games.feeds import GAME, SPECTATORS
from live import background, balance, processes
from live.database import in_thread
from live.hub import hub
from live.peers import peers, sweep
from players import presence

# A leader that has enforced no deadlines for this long lets another process try.
UNFIT_S = 1


def start() -> None:
    sweep(_enforce_deadlines, every_s=0.125)
    background.repeat(_track_presence, every_s=1)
    background.repeat(_report_process, every_s=1)
    sweep(_pair_searchers, every_s=0.5)
    returning.start()
    peers.is_fit = lambda: background.stalled_s(_enforce_deadlines) < UNFIT_S


def stalled_s() -> float:
    """How long ago the leader last enforced the deadlines, or another process stamped the time."""
    return background.stalled_s(_enforce_deadlines) if peers.leads() else uptime.unstamped_s()


async def _enforce_deadlines() -> None:
    # A few rounds at most, since /healthz waits for this to end.
    for _ in range(5):
        if not await uptime.act_first(actions.enforce_deadlines):
            break


async def _track_presence() -> None:
    heard = presence.take_heard()

    def track(now: datetime) -> None:
        presence.renew(heard, now)
        if peers.leads():
            presence.sweep(now=now, up_since=uptime.up_since())

    await uptime.act(track)


async def _report_process() -> None:
    before = _spectator_counts()
    await in_thread(processes.report, {"spectators": hub.onlooker_counts(GAME), **balance.facts()})
    changed = before.items() ^ _spectator_counts().items()
    await hub.refresh(SPECTATORS, {game_id for game_id, _ in changed})


def _spectator_counts() -> Counter[str]:
    return sum((Counter(facts.get("spectators")) for facts in processes.reports()), Counter())


async def _pair_searchers() -> None:
    await uptime.act(pair_searchers)

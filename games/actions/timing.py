"""What time does to games."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.actions.storing import finish_if_overdue, lock_game, store
from games.models import Game, Uptime
from live.prepared import prepared
from live.quarantine import Quarantine
from players.models import Player

# Servers stamp every second, so a longer silence means that none was running.
OUTAGE = timedelta(seconds=2)
# Hosts' clocks differ a little. A stamp this far ahead means that the system's was set back.
SET_BACK = timedelta(minutes=-1)
# After a restart everyone connects at once, and this is about what each adds to the queue.
RECONNECTING = timedelta(milliseconds=8)
# A woken laptop's Wi-Fi, and the tablets beside it, take a while to come back.
WAKING = timedelta(seconds=30)
# Endings in one go. Moves wait for them on SQLite.
ENDINGS_AT_ONCE = 10

_failing = Quarantine[str]("games.deadlines")


def enforce_deadlines(*, now: datetime) -> bool:
    """Returns whether more may be due."""
    game_ids = _due(now, _failing.keys(now))
    for game_id in game_ids:
        with _failing.trying(game_id, now), transaction.atomic():
            # Checked again under the lock: a move or another process may have come first.
            finish_if_overdue(lock_game(game_id), now)
    return len(game_ids) == ENDINGS_AT_ONCE


@prepared
def _due(now: datetime, but_for: Collection[str]) -> Iterable[str]:
    # Latest first: a flag must not queue behind a backlog of expiries.
    due = Game.objects.filter(deadline_at__lte=now).exclude(pk__in=but_for)
    return due.order_by("-deadline_at").values_list("pk", flat=True)[:ENDINGS_AT_ONCE]


@transaction.atomic
def stamp_uptime(*, now: datetime, restarted: bool = False, woken: bool = False) -> datetime:
    """Gives back the time lost to an outage, if there was one. Returns when the last one ended.

    After a restart or a sleep, it ends once the players have had the time to connect again.
    """
    uptime, _ = Uptime.objects.select_for_update().get_or_create(
        pk=1, defaults={"stamped_at": now, "up_since": now}
    )
    # By the clock itself, since `now` is old if this process was stalled on its way here.
    set_back = max(now, timezone.now()) - uptime.stamped_at < SET_BACK
    if set_back or now - uptime.stamped_at > OUTAGE:
        returning = Player.objects.filter(online=True).count() if restarted else 0
        back_at = now + (WAKING if woken else returning * RECONNECTING)
        uptime.down_since, uptime.up_since = uptime.stamped_at, back_at
        _give_back(uptime.up_since - uptime.stamped_at, now)
        uptime.stamped_at = now
    uptime.stamped_at = max(now, uptime.stamped_at)
    uptime.save()
    return uptime.up_since


def past_any_outage(now: datetime, *, even_unsettled: bool = False) -> datetime:
    """The time of an action, which may have read `now` and then waited out an outage.

    Call it once the game has been read, since the clocks may move until then. An outage that
    nobody has stamped yet will move them later, but may miss a game that is only being created:
    a start asks for `even_unsettled`.
    """
    present = timezone.now()
    uptime = Uptime.objects.first() if present - now > OUTAGE else None
    if uptime is None:
        return now
    if even_unsettled and abs(now - uptime.stamped_at) <= OUTAGE < present - uptime.stamped_at:
        return present
    if uptime.down_since and uptime.down_since - OUTAGE <= now < uptime.up_since:
        # After a restart, the outage ends a little in the future.
        return min(present, uptime.up_since)
    return now


def _give_back(gap: timedelta, now: datetime) -> None:
    """In one statement: game by game, it could take long enough to count as the next outage."""
    # For an OR, SQLite would read every game.
    waiting_on_time = (
        Game.objects.unfinished().values("pk").union(Game.objects.in_break().values("pk"))
    )
    games = Game.objects.filter(pk__in=waiting_on_time)
    in_lock_order = games.select_for_update(no_key=True).order_by("pk").values("pk")
    # Nothing is announced. Each process finds the new versions at its next poll.
    Game.objects.filter(pk__in=in_lock_order).update(
        turn_starts_at=F("turn_starts_at") + gap,
        deadline_at=F("deadline_at") + gap,
        spared_until=F("deadline_at") + gap,
        break_ends_at=F("break_ends_at") + gap,
        version=F("version") + 1,
    )
    for game_id in games.filter(absent_since__isnull=False).values_list("pk", flat=True):
        with _failing.trying(game_id, now), transaction.atomic():
            game = lock_game(game_id)
            game.absent_since = None
            store(game, now)

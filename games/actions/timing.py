"""What time does to games."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games.actions.storing import finish_if_overdue, lock_game, lock_unfinished, store
from games.models import Game, Uptime

# Servers stamp every second, so a longer silence means that none was running.
OUTAGE = timedelta(seconds=2)


def enforce_deadlines(*, now: datetime) -> None:
    due = Game.objects.filter(deadline_at__lte=now).order_by("deadline_at")
    for game_id in list(due.values_list("pk", flat=True)[:200]):
        with transaction.atomic():
            # Checked again under the lock: a move or another process may have come first.
            finish_if_overdue(lock_game(game_id), now)


@transaction.atomic
def stamp_uptime(*, now: datetime) -> datetime:
    """Gives back the time lost to an outage, if there was one. Returns when the last one ended."""
    uptime, _ = Uptime.objects.select_for_update().get_or_create(
        pk=1, defaults={"stamped_at": now, "up_since": now}
    )
    gap = now - uptime.stamped_at
    if gap > OUTAGE:
        uptime.up_since = now
        _give_back(gap, now)
    uptime.stamped_at = max(now, uptime.stamped_at)
    uptime.save()
    return uptime.up_since


def _give_back(gap: timedelta, now: datetime) -> None:
    """In one statement: game by game, it could take long enough to count as the next outage."""
    games = Game.objects.active().clocked()
    in_lock_order = games.select_for_update(no_key=True).order_by("pk").values("pk")
    # Nothing is announced. Each process finds the new versions at its next poll.
    Game.objects.filter(pk__in=in_lock_order).update(
        turn_starts_at=F("turn_starts_at") + gap,
        deadline_at=F("deadline_at") + gap,
        version=F("version") + 1,
    )
    for game in lock_unfinished(games.filter(absent_since__isnull=False)):
        game.absent_since = None
        store(game, now)

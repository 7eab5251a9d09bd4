"""How the site is doing, for the admin's first page."""

import shutil
from datetime import datetime, timedelta
from importlib.metadata import version
from itertools import pairwise
from typing import Any

from django import template
from django.conf import settings
from django.db import connection
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game
from mangala_site import health
from mangala_site.backups import notes
from players.models import Player

register = template.Library()

LOW_DISK_BYTES = 1024**3
BACKUP_OLD_AFTER = timedelta(days=2)
TALLEST_BAR = 60
PROBLEMS = {
    "database": _("The database doesn't answer."),
    "redis": _("Redis doesn't answer."),
    "timers": _("The games' timers have stalled."),
    "loops": _("Some background work has stalled."),
}


@register.simple_tag
def site_status() -> dict[str, Any]:
    now, disk, backup = timezone.now(), shutil.disk_usage(settings.DATA_DIR), notes.last_backup()
    return {
        "version": version("mangala-site"),
        "release": settings.RELEASE,
        "database": connection.display_name,
        "problems": [PROBLEMS[name] for name in health.problems(health.CHECKS)],
        "disk": disk,
        "disk_is_low": disk.free < LOW_DISK_BYTES,
        "backup": backup,
        "backup_is_old": backup is None or now - backup.at > BACKUP_OLD_AFTER,
        "backup_failure": notes.last_failure(),
        "nightly": bool(settings.BACKUP_DIR),
        "week": _week(now),
    }


def _week(now: datetime) -> dict[str, Any]:
    """Today and the six days before it, where the reader is."""
    midnight = timezone.localtime(now).replace(hour=0, minute=0, second=0, microsecond=0)
    since = midnight - timedelta(days=6)
    played = Game.objects.filter(Q(moved_at__gte=since) | Q(started_at__gte=since))
    seated = Q(pk__in=played.values("player0")) | Q(pk__in=played.values("player1"))
    people = Player.objects.filter(seated).exclude(kind=Player.Kind.BOT)
    # Between midnights found here, since PostgreSQL may not know the reader's zone by its name.
    midnights = [since + timedelta(days=count) for count in range(8)]
    on_day = {
        str(start.date()): Count("pk", filter=Q(started_at__gte=start, started_at__lt=end))
        for start, end in pairwise(midnights)
    }
    counts = played.aggregate(**on_day)
    most = max(1, *counts.values())
    return {
        "players": people.count(),
        "members": people.filter(kind=Player.Kind.MEMBER).count(),
        "days": [
            {"date": day.date(), "games": games, "height": max(2, TALLEST_BAR * games // most)}
            for day in midnights[:-1]
            for games in [counts[str(day.date())]]
        ],
    }

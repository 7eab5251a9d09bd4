"""Forgets guests who never played, solved or entered anything, and sessions that have run out."""

from datetime import datetime, timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Exists, OuterRef

from games.models import Game
from games.uptime import act
from live.peers import sweep
from players.actions import lock_players
from players.models import Player

KEPT_FOR = timedelta(days=2)


def start() -> None:
    async def clean_up() -> None:
        await act(forget_idle_guests)

    sweep(clean_up, every_s=10 * 60)


def forget_idle_guests(*, now: datetime) -> None:
    SessionStore.clear_expired()
    unused = Game.objects.filter(started_at=None, status=Game.Status.FINISHED)
    games = Game.objects.exclude(started_at=None, status=Game.Status.FINISHED)
    idle = Player.objects.filter(
        ~Exists(games.filter(player0=OuterRef("pk"))),
        ~Exists(games.filter(player1=OuterRef("pk"))),
        kind=Player.Kind.GUEST,
        online=False,
        entries=None,  # in a tournament, which may be on wood or next week
        kept_games=None,
        puzzle_record=None,
        offline_wins=None,
        created_at__lt=now - KEPT_FOR,
    ).exclude(banned_until__gt=now)
    # A batch at a time, since games wait for the same connection.
    candidates = list(idle.values_list("pk", flat=True)[:200])
    with transaction.atomic():
        still_idle = list(
            idle.filter(pk__in=lock_players(*candidates)).values_list("pk", flat=True)
        )
        unused.played_by(*still_idle).delete()
        Player.objects.filter(pk__in=still_idle).delete()

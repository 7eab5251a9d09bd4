"""What a moderator may not see or decide, because it touches them.

Only an opponent can report a player, at any time after their game. So the rules here treat all
opponents alike, and never look at who has reported: a refusal would give that away.
"""

from collections.abc import Collection
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast

from games.models import Game
from moderation.models import Report
from players.models import Player


def has_played_any(moderator_id: int, player_ids: Collection[int]) -> bool:
    return _opponents(moderator_id).filter(pk__in=player_ids).exists()


def reports_for(moderator_id: int) -> QuerySet[Report]:
    return Report.objects.exclude(reported=moderator_id)


def log_for(moderator_id: int) -> QuerySet[LogEntry]:
    """What colleagues wrote about the moderator, their games or an opponent may quote a report."""
    near = (
        _about(Player.objects.filter(pk=moderator_id))
        | _about(_opponents(moderator_id))
        | _about(Game.objects.played_by(moderator_id))
    )
    reported = _about(Report.objects.filter(reported=moderator_id))
    return LogEntry.objects.exclude(reported | near & ~Q(user=moderator_id))


def _opponents(player_id: int) -> QuerySet[Player]:
    """Not those who only sent a challenge, which anyone could do to be out of reach."""
    games = Game.objects.filter(started_at__isnull=False)
    return Player.objects.filter(
        Q(pk__in=games.filter(player0=player_id).values("player1"))
        | Q(pk__in=games.filter(player1=player_id).values("player0"))
    ).exclude(kind=Player.Kind.BOT)


def _about(subjects: QuerySet[Any]) -> Q:
    keys = subjects.annotate(key=Cast("pk", CharField())).values("key")
    return Q(content_type=ContentType.objects.get_for_model(subjects.model), object_id__in=keys)

"""Whom a player might challenge."""

from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from leisure.models import Item
from players import names
from players.models import Player

SHOWN = 20
# Of a player's games, so that a long history costs no more than a short one.
LOOKED_AT = 500


def challengeable(player_id: int | None) -> QuerySet[Player]:
    people = Player.objects.exclude(kind__in=[Player.Kind.BOT, Player.Kind.DELETED])
    return people.exclude(pk=player_id) if player_id else people


def recent_opponents(player_id: int | None) -> list[Player]:
    items = Item.objects.filter(player=player_id, game__started_at__isnull=False).newest_first()
    ids = list(dict.fromkeys(items.values_list("opponent", flat=True)[:LOOKED_AT]))
    found = _offered(player_id).in_bulk([pk for pk in ids if pk])
    return [found[pk] for pk in ids if pk in found][:SHOWN]


def members_named(text: str, player_id: int | None) -> list[Player]:
    members = _offered(player_id).filter(
        kind=Player.Kind.MEMBER, username__regex=names.typed_plainly(text)
    )
    return list(members.order_by(Length("username"), "username")[:SHOWN])


def _offered(player_id: int | None) -> QuerySet[Player]:
    players = challengeable(player_id).exclude(banned_until__gt=timezone.now())
    return players.exclude(blocked_by__blocker=player_id) if player_id else players

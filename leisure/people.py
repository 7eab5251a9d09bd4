"""Whom a player might challenge."""

import re

from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from hosting.current import host
from leisure.models import ListedGame
from players import names
from players.models import Player

SHOWN = 20
# Of a player's games, so that a long history costs no more than a short one.
LOOKED_AT = 500


def challengeable(player_id: int | None) -> QuerySet[Player]:
    people = Player.objects.exclude(kind__in=[Player.Kind.BOT, Player.Kind.DELETED])
    return people.exclude(pk=player_id) if player_id else people


def recent_opponents(player_id: int | None) -> list[Player]:
    return _opponents(player_id)[:SHOWN]


def members_named(text: str, player_id: int | None) -> list[Player]:
    members = _offered(player_id).filter(
        kind=Player.Kind.MEMBER, username__regex=names.typed_plainly(text)
    )
    if not host().strangers:
        members = members.filter(pk__in=[each.pk for each in _opponents(player_id)])
    return list(members.order_by(Length("username"), "username")[:SHOWN])


def opponents_named(text: str, player_id: int | None) -> list[Player]:
    """Guests and mesh players, whom only those who have played them can find by name."""
    pattern = re.compile(names.typed_plainly(text))
    others = (each for each in _opponents(player_id) if not each.is_member)
    return [each for each in others if pattern.search(names.fold(str(each)))][:SHOWN]


def looks_like_address(text: str) -> bool:
    """More hexadecimal digits than a name has room for. The mesh says what else is wrong."""
    return len(re.findall("[0-9a-f]", text.lower())) > names.LONGEST


def _opponents(player_id: int | None) -> list[Player]:
    listed_games = ListedGame.objects.filter(
        player=player_id, game__started_at__isnull=False
    ).newest_first()
    ids = list(dict.fromkeys(listed_games.values_list("opponent", flat=True)[:LOOKED_AT]))
    found = _offered(player_id).in_bulk([pk for pk in ids if pk])
    return [found[pk] for pk in ids if pk in found]


def _offered(player_id: int | None) -> QuerySet[Player]:
    players = challengeable(player_id).exclude(banned_until__gt=timezone.now())
    return players.exclude(blocked_by__blocker=player_id) if player_id else players

from typing import Any

from django import template
from django.utils import timezone

from players.models import Player
from ratings import reading
from ratings.graph import graph_of
from ratings.models import Rating, in_ms, label

register = template.Library()


@register.filter
def rating_label(account: Rating) -> str:
    return label(account.at(in_ms(timezone.now())))


@register.simple_tag
def ratings_of(player: Player, viewer: Player | None) -> list[Rating]:
    return reading.ratings_of(player, viewer.pk if viewer else None)


@register.inclusion_tag("ratings/card.html")
def rating_card(account: Rating) -> dict[str, Any]:
    return {"account": account, "graph": graph_of(account)}


@register.simple_tag
def hides_ratings(viewer: Player) -> bool:
    return reading.are_hidden_from(viewer.pk)

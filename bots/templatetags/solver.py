from typing import Any

from django import template

from bots.keeper import keeper
from games.models import Game
from games.rules.mangala import MANGALA

register = template.Library()


@register.inclusion_tag("bots/readiness.html")
def solver_readiness() -> dict[str, Any]:
    """Says when Perfect and reviews will be ready, for as long as they are not."""
    return {"solver": keeper.view()}


@register.inclusion_tag("bots/review_link.html")
def review_link(game: Game) -> dict[str, Any]:
    """For the result card, which is rendered before the game has ended."""
    return {"game": game, "offered": game.rules_key == MANGALA.key}

from typing import Any

from django import template

from bots.keeper import keeper

register = template.Library()


@register.inclusion_tag("bots/readiness.html")
def solver_readiness() -> dict[str, Any]:
    """Says when Perfect and reviews will be ready, for as long as they are not."""
    return {"solver": keeper.view()}

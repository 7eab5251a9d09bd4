from typing import Any

from django import template
from django.utils import timezone

from mesh import notes
from mesh.models import Gateway

register = template.Library()


@register.simple_tag
def mesh_offered() -> bool:
    return Gateway.recent(timezone.now()) is not None


@register.inclusion_tag("mesh/link.html", takes_context=True)
def mesh_link(context: template.Context) -> dict[str, Any]:
    """The way from the list of games to the mesh page."""
    me, offered = context.get("me"), mesh_offered()
    return {"offered": offered, "count": notes.count_for(me.pk) if offered and me else 0}

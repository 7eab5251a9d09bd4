from typing import Any

from django import template
from django.utils import timezone

from hosting.current import host
from mesh import notes
from mesh.models import Account, Gateway

register = template.Library()


@register.simple_tag
def mesh_offered() -> bool:
    return Gateway.recent(timezone.now()) is not None


@register.inclusion_tag("mesh/link.html", takes_context=True)
def mesh_link(context: template.Context) -> dict[str, Any]:
    """The way from the list of games to the mesh page."""
    me, offered = context.get("me"), mesh_offered()
    if offered and not host().strangers:  # then nobody can turn it on
        offered = me is not None and Account.objects.filter(pk=me.pk, enabled=True).exists()
    return {"offered": offered, "count": notes.count_for(me.pk) if offered and me else 0}

"""What static/js/offline/delivery.js asks and sends."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST

from classes.models import Pupil
from classes.privacy import real_names
from live.answers import in_json
from live.limits import spend
from live.refusals import Refusal, RefusedError
from live.wire import Message
from mangala_site.offline.progress import file_deed, standing_of
from mangala_site.offline.tickets import holder_of, ticket_of
from players.guests import acting_player, address_of, current_player

DEEDS_AT_ONCE, LONGEST_DELIVERY = 25, 32_000
DELIVERIES_A_MINUTE = 60


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
@in_json
def standing(request: HttpRequest) -> Message:
    """A POST makes a guest of a stranger, who has progress to deliver."""
    player = acting_player(request) if request.method == "POST" else current_player(request)
    if player is None:
        return standing_of(None)
    own_name = real_names(Pupil.objects.filter(pk=player.pk)) if player.is_pupil else {}
    return standing_of(player) | {"name": player.shown_name(own_name), "ticket": ticket_of(player)}


@require_POST
@in_json
def deliver(request: HttpRequest) -> Message:
    deeds = _deeds_in(request.POST.get("deeds", ""))
    if (player := holder_of(request.POST.get("ticket", ""))) is None:
        return {"filed": [False] * len(deeds), "text": ""}
    spend(f"offline-progress:{player.pk}", limit=DELIVERIES_A_MINUTE, window_s=60)
    address = address_of(request)
    filed = [file_deed(player=player, deed=d, address=address, now=timezone.now()) for d in deeds]
    if all(filed):
        return {"filed": filed, "text": _("What you did offline has been saved.")}
    return {"filed": filed, "text": _("Some of what you did offline could not be saved.")}


def _deeds_in(text: str) -> list[Any]:
    try:
        deeds = json.loads(text) if len(text) <= LONGEST_DELIVERY else None
    except (ValueError, RecursionError):
        deeds = None
    if not isinstance(deeds, list) or len(deeds) > DEEDS_AT_ONCE:
        raise RefusedError(Refusal.BAD_CHOICE)
    return deeds

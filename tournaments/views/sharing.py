"""The pages of entrants who have fewer devices than there are of them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import uptime
from live.codes import read_code
from live.forms import form_page
from live.refusals import Refusal, RefusedError
from players.actions import BannedError
from players.guests import acting_player, existing_player
from tournaments.access import Visit
from tournaments.actions import sharing
from tournaments.views.visiting import asker_of, event_view, show


@require_POST
@event_view
def share_board(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = sharing.open_shared_board(
        tournament_id=visit.tournament.pk, player_id=existing_player(request).pk, now=uptime.now()
    )
    return redirect(game) if game else redirect("tournament", visit.key)


@form_page
@event_view
def take_device(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.has_code:
        raise RefusedError(Refusal.NOT_FOUND)
    if request.method != "POST":
        return show(request, visit, "take_device")
    guess, code = asker_of(request).guess, read_code(request.POST.get("code", "")[:200])
    try:
        guess.count()
        entrant = sharing.entrant_with(code, visit.sheet.entrants)
        guess.was_right()
        sharing.take_device(
            tournament_id=visit.tournament.pk,
            player_id=acting_player(request).pk,
            entrant_id=entrant.pk,
            now=uptime.now(),
        )
    except BannedError:
        raise
    except RefusedError as refusal:
        page = show(request, visit, "take_device", problem=refusal.code.text)
        page.status_code, page["Mangala-Refusal"] = refusal.code.status, refusal.code
        return page
    return redirect("tournament", visit.key)

"""From a code to a place in an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import uptime
from live.codes import read_code
from live.forms import form_page, posted
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.guests import acting_player, current_player, existing_player
from players.typed_names import alphabetical, plain_key
from tournaments import tables
from tournaments.access import Visit, offered_seat
from tournaments.actions import entering, seats
from tournaments.forms import EntrantForm
from tournaments.models import PUBLIC_PREFIX, SEAT_CODE_LENGTH, Entrant
from tournaments.views.visiting import asker_of, event_view, show

NAMES_OFFERED = 60
# One tablet may go round a whole class.
ENTRIES_A_MINUTE = 20


def code_page(request: HttpRequest, typed: str, refusal: Refusal | None) -> HttpResponse:
    context = {"typed": typed, "problem": refusal and refusal.text}
    response = render(
        request, "tournaments/code.html", context, status=refusal.status if refusal else 200
    )
    if refusal:
        response["Mangala-Refusal"] = refusal
    return response


@form_page
def join(request: HttpRequest, key: str) -> HttpResponse:
    code = read_code(key)
    try:
        if len(code) == SEAT_CODE_LENGTH and not key.startswith(PUBLIC_PREFIX):
            return _take_seat(request, code)
        return _join(request, key=key)
    except RefusedError as refusal:
        if refusal.code not in (
            Refusal.UNKNOWN_CODE,
            Refusal.TOO_MANY_CODES,
            Refusal.MANY_CODES_HERE,
        ):
            raise
        return code_page(request, key[:20], refusal.code)


def _take_seat(request: HttpRequest, seat_code: str) -> HttpResponse:
    """Not on opening the link, which a camera's preview would do."""
    now = uptime.now()
    entrant = offered_seat(seat_code, asker_of(request), now)
    if request.method != "POST":
        page = render(request, "tournaments/take_seat.html", {"entrant": entrant})
        page["X-Robots-Tag"] = "noindex, nofollow"
        return page
    player_id = acting_player(request).pk
    seats.take_seat(
        tournament_id=entrant.tournament_id, player_id=player_id, seat_code=seat_code, now=now
    )
    return redirect(entrant.tournament)


@event_view
def _join(request: HttpRequest, visit: Visit) -> HttpResponse:
    player, for_friend = current_player(request), visit.entrant and "another" in request.GET
    if visit.tournament.is_over or (
        visit.entrant
        and visit.entrant.presence != "withdrawn"
        and not for_friend
        and request.method != "POST"
    ):
        return redirect("tournament", visit.key)
    own_name = visit.entrant.name if visit.entrant else player and player.public_name
    initial = {"name": "" if for_friend else own_name}
    form = EntrantForm(None if "claim" in request.POST else posted(request), initial=initial)
    unseated = [each for each in visit.sheet.entrants if each.name and not each.has_device]
    offered = (
        unseated if visit.has_code and not (visit.entrant or visit.tournament.entry_locked) else []
    )
    namesakes, problem = [], ""
    try:
        if (claimed := _claimed(request, offered)) is not None:
            player_id = acting_player(request).pk
            seats.claim(
                tournament_id=visit.tournament.pk,
                player_id=player_id,
                entrant_id=claimed.pk,
                now=uptime.now(),
            )
            return redirect("tournament", visit.key)
        if form.is_valid():
            key = plain_key(form.named.name)
            namesakes = [each for each in offered if plain_key(each.name) == key]
            if not namesakes or "namesake" in request.POST:
                return _enter(request, visit, form)
    except RefusedError as refusal:
        if refusal.code not in _TOLD_ON_THE_PAGE:
            raise
        problem = refusal.code.text
    return show(
        request,
        visit,
        "join",
        form=form,
        problem=problem,
        for_friend=for_friend,
        namesakes=namesakes,
        can_claim=bool(offered),
        can_take_device=bool(unseated) and not for_friend,
        offered=sorted(offered, key=alphabetical) if len(offered) <= NAMES_OFFERED else [],
        categories=tables.categories(visit.sheet),
        schools=sorted({each.school for each in visit.sheet.entrants} - {""}, key=alphabetical),
    )


_TOLD_ON_THE_PAGE = (
    *(Refusal.ENTRY_CLOSED, Refusal.PLACE_TAKEN, Refusal.OUT_OF_DATE),
    *(Refusal.TOURNAMENT_FULL, Refusal.ROUND_ROBIN_FULL),
)


def _claimed(request: HttpRequest, offered: list[Entrant]) -> Entrant | None:
    if "claim" not in request.POST:
        return None
    claimed = next((each for each in offered if str(each.pk) == request.POST["claim"]), None)
    if claimed is None:
        raise RefusedError(Refusal.PLACE_TAKEN)
    return claimed


def _enter(request: HttpRequest, visit: Visit, form: EntrantForm) -> HttpResponse:
    player_id, named, seated = acting_player(request).pk, form.named, visit.entrant
    spend(f"entries:{player_id}", limit=ENTRIES_A_MINUTE, window_s=60)
    facts = {"tournament_id": visit.tournament.pk, "player_id": player_id}
    if seated and visit.has_code and plain_key(seated.name) != plain_key(named.name):
        friend = entering.add_friend(**facts, named=named, now=uptime.now())
        messages.success(request, _("%(name)s is in the tournament too.") % {"name": friend})
        if not visit.tournament.on_wood:
            messages.info(request, _("Their code, for a shared device:") + f" {friend.own_code}")
    else:
        entering.join(**facts, named=named, knows_code=visit.has_code, now=uptime.now())
    return redirect("tournament", visit.key)


@require_POST
@event_view
def withdraw(request: HttpRequest, visit: Visit) -> HttpResponse:
    player_id = existing_player(request).pk
    entering.withdraw(tournament_id=visit.tournament.pk, player_id=player_id, now=uptime.now())
    return redirect("tournaments")

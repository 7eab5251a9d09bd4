"""Pages for A4 paper."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from live.forms import number_in
from live.refusals import Refusal, RefusedError
from players.typed_names import alphabetical
from tournaments import tables
from tournaments.access import Visit
from tournaments.views.pages import chosen_category, chosen_round
from tournaments.views.visiting import event_view, show


@require_safe
@event_view
def printout(request: HttpRequest, visit: Visit, what: str) -> HttpResponse:
    sheet, context = visit.sheet, dict[str, Any]()
    if what in ("boards", "names", "slips"):
        # An organiser can have the sheets on the wall before the round starts.
        coming = sheet.coming if visit.organises and number_in(request, "round") is None else None
        shown = coming if coming and coming.pairings else chosen_round(request, sheet)
        if shown is None:
            raise RefusedError(Refusal.NOTHING_TO_PRINT)
        context = {"round": shown, "by_name": lambda: tables.by_name(sheet, shown)}
    elif what in ("standings", "certificates"):
        if not sheet.rounds or (what == "certificates" and visit.tournament.state != "finished"):
            raise RefusedError(Refusal.NOTHING_TO_PRINT)
        category = chosen_category(request, sheet)
        rows = tables.standings_in(sheet, category)
        if what == "certificates":
            places = number_in(request, "places") or len(rows)
            rows = [each for each in rows if each.rank <= places and each.entrant.name]
        context = {"rows": rows, "category": category, "schools": tables.schools(sheet, category)}
    elif what == "codes":
        if not visit.organises:
            raise RefusedError(Refusal.NOT_AN_ORGANISER)
        context = {"rows": sorted((e for e in sheet.entrants if e.name), key=alphabetical)}
    elif what != "poster":
        raise Http404
    return show(request, visit, f"paper/{what}", **context)

"""An event as files."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from live.limits import spend
from live.spreadsheets import spreadsheet_of
from players import letters
from players.guests import address_of
from tournaments import tables
from tournaments.access import Visit
from tournaments.models import Tournament
from tournaments.sheet import Sheet
from tournaments.systems import trf
from tournaments.views.visiting import View, event_view
from tournaments.words import TIE_BREAKS

DOWNLOADS_A_MINUTE = 60


def _file_view(view: View) -> View:
    def to_keep(request: HttpRequest, visit: Visit) -> HttpResponse:
        with visit.reading(to_keep=True):
            return view(request, visit)

    return event_view(wraps(view)(to_keep))


def _file(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def _in_ascii(text: str) -> str:
    """TRF's columns are counted in bytes."""
    plain = (letters.plain(each.lower()[0]) for each in text)
    cased = (new.upper() if old.isupper() else new for old, new in zip(text, plain, strict=True))
    return "".join(cased).encode("ascii", "replace").decode()


def _stem(request: HttpRequest, tournament: Tournament) -> str:
    spend(f"event-files:{address_of(request)}", limit=DOWNLOADS_A_MINUTE, window_s=60)
    return slugify(_in_ascii(tournament.name)) or "tournament"


def _standings_rows(sheet: Sheet, category: str) -> list[list[Any]]:
    tournament = sheet.tournament
    heading = [_("Rank"), pgettext("a person", "Name"), _("School"), _("Category"), _("Points")]
    heading += [str(TIE_BREAKS[each][0]) for each in tournament.tie_break_order]
    heading += [_("Set difference")] * tournament.counts_sets
    heading += [_("Round %(number)s") % {"number": each.number} for each in sheet.rounds]
    return [
        heading,
        *(
            [
                *(
                    each.rank,
                    str(each.entrant),
                    each.entrant.school,
                    each.entrant.category,
                    each.points,
                ),
                *(measure.value for measure in each.measures.values()),
                *[each.set_difference] * tournament.counts_sets,
                *(tables.meeting(one, each.entrant).points for one in sheet.rounds),
            ]
            for each in tables.standings_in(sheet, category)
        ),
    ]


@require_safe
@_file_view
def spreadsheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet, stem = visit.sheet, _stem(request, visit.tournament)
    pages = [(_("Standings"), _standings_rows(sheet, ""))]
    pages += [(name, _standings_rows(sheet, name)) for name in tables.categories(sheet)[:20]]
    if schools := tables.schools(sheet):
        rows = [[each.rank, each.name, each.points, each.players] for each in schools]
        pages.append((_("Schools"), [[_("Rank"), _("School"), _("Points"), _("Players")], *rows]))
    return spreadsheet_of(pages, name=stem)


@require_safe
@_file_view
def report_file(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Without a round that is still running, since TRF has no sign for a missing result."""
    sheet, tournament, stem = visit.sheet, visit.tournament, _stem(request, visit.tournament)
    heading = [
        f"012 {_in_ascii(tournament.name)}",
        f"042 {localdate(tournament.created_at):%Y/%m/%d}",
        f"052 {localdate(tournament.changed_at):%Y/%m/%d}",
        f"062 {len(sheet.entrants)}",
        f"092 Individual: {tournament.format.replace('_', ' ').title()}",
        f"XXR {sheet.total_rounds}",
    ]
    text = trf.write(
        sheet.event_of(sheet.closed_rounds),
        heading=heading,
        names={sheet.seeds[each.pk]: _in_ascii(str(each)) for each in sheet.entrants},
        ranks={each.player: line for line, each in enumerate(sheet.placings, start=1)},
    )
    return _file(text, "text/plain; charset=us-ascii", f"{stem}.trf")

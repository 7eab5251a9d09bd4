"""What anyone with an event's link can read."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Game
from live.forms import number_in
from tournaments import tables
from tournaments.access import Visit
from tournaments.lengths import length_text
from tournaments.log import read_log
from tournaments.sheet import RoundSheet, Sheet
from tournaments.systems.fide import TieBreak
from tournaments.systems.records import System
from tournaments.views.visiting import boards_matching, event_view, matching, page_of, show

AT_A_GLANCE = 8
ROWS_A_PAGE = 100
BOARDS_ON_THE_WALL = 32


def chosen_round(request: HttpRequest, sheet: Sheet) -> RoundSheet | None:
    number = number_in(request, "round")
    return next((each for each in sheet.rounds if each.number == number), sheet.latest)


def chosen_category(request: HttpRequest, sheet: Sheet) -> str:
    chosen = request.GET.get("category")
    return next((each for each in tables.categories(sheet) if each == chosen), "")


@require_safe
@event_view
def overview(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet, entrant = visit.sheet, visit.entrant
    standings = sheet.standings if sheet.rounds else []
    mine = tables.meeting(sheet.latest, entrant) if entrant and sheet.latest else None
    games = Game.objects.filter(pairing=mine.pairing.pk) if mine and mine.pairing else None
    return show(
        request,
        visit,
        "overview",
        mine=mine,
        my_game=None if games is None else games.first(),
        my_standing=next((each for each in standings if each.entrant == entrant), None),
        leaders=standings[:AT_A_GLANCE],
        boards=sheet.latest.pairings[:AT_A_GLANCE] if sheet.latest else [],
        newest=sorted(sheet.entrants, key=lambda each: -each.pk)[:ROWS_A_PAGE],
        podium=tables.podium(sheet),
        length=len(sheet.entrants) > 1 and length_text(visit.tournament, len(sheet.entrants)),
    )


@require_safe
@event_view
def rounds(request: HttpRequest, visit: Visit) -> HttpResponse:
    shown = chosen_round(request, visit.sheet)
    pairings = boards_matching(request, shown.pairings if shown else [])
    irregular = visit.sheet.irregular(shown) if shown else []
    page = page_of(request, pairings, ROWS_A_PAGE)
    return show(request, visit, "rounds", round=shown, page=page, irregular=irregular)


@require_safe
@event_view
def standings(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet = visit.sheet
    category = chosen_category(request, sheet)
    rows = matching(request, tables.standings_in(sheet, category), lambda each: [each.entrant])
    schools = tables.schools(sheet, category)
    return show(
        request,
        visit,
        "standings",
        page=page_of(request, rows, ROWS_A_PAGE),
        category=category,
        categories=tables.categories(sheet),
        schools=schools,
        by_school=request.GET.get("by") == "school" and schools,
        podium=tables.podium(sheet, category),
    )


@require_safe
@event_view
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet = visit.sheet
    if visit.tournament.system is System.KNOCKOUT:
        page = page_of(request, range(tables.bracket_parts(sheet)), 1)
        columns = tables.bracket(sheet, page.number - 1)
        third = tables.third_place(sheet) if not page.has_next() else None
        return show(request, visit, "bracket", page=page, columns=columns, third_place=third)
    rows = page_of(request, sheet.standings, ROWS_A_PAGE // 2)
    return show(request, visit, "table", page=rows, rows=tables.cross_table(sheet, list(rows)))


@require_safe
@event_view
def wall(request: HttpRequest, visit: Visit) -> HttpResponse:
    latest = visit.sheet.latest
    on_screens = [each for each in (latest.boards if latest else []) if not each.on_wood]
    page = page_of(request, boards_matching(request, on_screens), BOARDS_ON_THE_WALL)
    return show(request, visit, "wall", page=page)


@require_safe
@event_view
def card(request: HttpRequest, visit: Visit, entrant_id: int) -> HttpResponse:
    sheet = visit.sheet
    standing = next((s for s in sheet.standings if s.entrant.pk == entrant_id), None)
    if standing is None:
        raise Http404
    sums = {k: m for k, m in standing.measures.items() if k is not TieBreak.DIRECT_ENCOUNTER}
    rows = [
        (
            tables.meeting(each, standing.entrant),
            [(dict(enumerate(m.by_round)).get(at), m.cut_round == at + 1) for m in sums.values()],
        )
        for at, each in enumerate(sheet.rounds)
    ]
    encounter = standing.measures.get(TieBreak.DIRECT_ENCOUNTER)
    return show(
        request, visit, "card", standing=standing, rows=rows, sums=sums, encounter=encounter
    )


@require_safe
@event_view
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    changes = visit.tournament.log.order_by("-pk")
    everything = request.GET.get("show") == "all"
    page = page_of(request, changes if everything else changes.exclude(kind="result"), ROWS_A_PAGE)  # type: ignore[arg-type, var-annotated]
    lines = read_log(visit.sheet, page)
    return show(request, visit, "log", page=page, lines=lines, everything=everything)

"""An event on the wall, a slide at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from live.forms import number_in
from tournaments import tables
from tournaments.access import Visit
from tournaments.sheet import Sheet
from tournaments.views.visiting import event_view, show

# As many as can be read from the back of a room.
BOARDS_A_SLIDE, NAMES_A_SLIDE, PICTURES_A_SLIDE, STANDINGS_A_SLIDE = 8, 20, 6, 16
LEADERS_SHOWN = 48
NEWEST_SHOWN = 24


@dataclass(frozen=True)
class Slide:
    kind: str
    rows: Sequence[object]


def _slides_of(kind: str, rows: Sequence[object], most: int) -> Iterator[Slide]:
    """Evenly, so that the last one is never a single row."""
    count = -(-len(rows) // most)
    for at in range(count):
        yield Slide(kind, rows[at * len(rows) // count : (at + 1) * len(rows) // count])


def slides(sheet: Sheet) -> Iterator[Slide]:
    if not sheet.rounds:
        yield Slide("join", sorted(sheet.entrants, key=lambda each: -each.pk)[:NEWEST_SHOWN])
        return
    if sheet.tournament.state == "finished":
        yield Slide("podium", tables.podium(sheet))
    if running := sheet.running:
        # In a crowd, a child finds their name sooner than their board.
        if len(running.pairings) <= 2 * BOARDS_A_SLIDE:
            yield from _slides_of("pairings", running.pairings, BOARDS_A_SLIDE)
        else:
            yield from _slides_of("names", tables.by_name(sheet, running), NAMES_A_SLIDE)
        live = [each for each in running.boards if each.is_open and not each.on_wood]
        yield from _slides_of("boards", live[: 3 * PICTURES_A_SLIDE], PICTURES_A_SLIDE)
    if sheet.closed_rounds:
        yield from _slides_of("standings", sheet.standings[:LEADERS_SHOWN], STANDINGS_A_SLIDE)


@require_safe
@event_view
def projector(request: HttpRequest, visit: Visit) -> HttpResponse:
    sheet = visit.sheet
    every, phase = list(slides(sheet)), len(sheet.rounds) + len(sheet.closed_rounds)
    # A round that starts or closes begins the slides again.
    at = (
        (number_in(request, "slide") or 0) % len(every)
        if number_in(request, "phase") == phase
        else 0
    )
    return show(request, visit, "projector", slide=every[at], at=at, slides=every, phase=phase)

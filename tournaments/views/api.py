"""The public API's routes for events, which docs/protocol.md describes."""

from django.http import HttpRequest

from games import uptime
from live.refusals import Refusal, RefusedError
from live.wire import Message
from players.guests import address_of, existing_member
from tournaments.access import Asker, Visit, visit_by
from tournaments.actions import entering
from tournaments.forms import EntrantForm
from tournaments.models import Pairing
from tournaments.sheet import Sheet


def _visit(request: HttpRequest, key: str) -> Visit:
    return visit_by(key, Asker(request.user.pk, address_of(request)))


def read(request: HttpRequest, key: str) -> Message:
    visit = _visit(request, key)
    sheet, tournament = visit.sheet, visit.tournament
    return {
        **{
            name: getattr(tournament, name)
            for name in (
                "name",
                "version",
                "state",
                "paused",
                "sets",
                "clock",
                "rated",
                "on_wood",
                "takes_entries",
            )
        },
        "rules": tournament.rules_key,
        "system": tournament.format,
        "tie_breaks": tournament.tie_break_order,
        "total_rounds": sheet.total_rounds,
        "me": visit.entrant and sheet.seeds[visit.entrant.pk],
        "entrants": [
            {"number": number, "name": str(each)}
            | {name: getattr(each, name) for name in ("school", "category", "presence")}
            for number, each in enumerate(sheet.entrants, start=1)
        ],
        "rounds": [[_pairing(sheet, p) for p in each.pairings] for each in sheet.rounds],
        "standings": [
            {"player": sheet.seeds[each.entrant.pk], "rank": each.rank, "points": each.points}
            | {name: measure.value for name, measure in each.measures.items()}
            for each in sheet.standings
        ],
    }


def _pairing(sheet: Sheet, pairing: Pairing) -> Message:
    if pairing.b_id is None:
        return {"a": sheet.seeds[pairing.a_id], "bye": int(pairing.bye_point)}
    return {
        "board": pairing.number,
        "a": sheet.seeds[pairing.a_id],
        "b": sheet.seeds[pairing.b_id],
        "result": pairing.outcome,
        "sets": pairing.sets,
        "stones": pairing.stones,
    }


def join(request: HttpRequest, key: str) -> Message:
    visit, member = _visit(request, key), existing_member(request)
    form = EntrantForm({"name": member.name} | request.POST.dict())
    if not form.is_valid():
        raise RefusedError(Refusal.BAD_NAME)
    entering.join(
        tournament_id=visit.tournament.pk,
        player_id=member.pk,
        named=form.named,
        knows_code=visit.has_code,
        now=uptime.now(),
    )
    return read(request, key)


def withdraw(request: HttpRequest, key: str) -> Message:
    visit, member = _visit(request, key), existing_member(request)
    entering.withdraw(tournament_id=visit.tournament.pk, player_id=member.pk, now=uptime.now())
    return {}

"""The organiser's buttons. Each is one action, with the fields that it takes."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from games import uptime
from live.verbs import FLAG, NUMBER, Verbs, WordsField, perform
from players.fields import member_named
from players.guests import existing_member
from tournaments import timers
from tournaments.access import Visit
from tournaments.actions import entering, organising, results, rounds, seats, sharing
from tournaments.models import Entrant
from tournaments.systems.records import Result
from tournaments.views.visiting import organisers_view

_SEAT = forms.IntegerField(min_value=0, max_value=1)
_RESULT = forms.TypedChoiceField(
    choices=[(each.value, "") for each in Result], coerce=Result, empty_value=None, required=False
)


def _pair(*, now: datetime, **facts: Any) -> None:
    timers.pair_if_quick(round_id=rounds.request_round(now=now, **facts).pk, now=now)


def _invite_organiser(*, name: str, **facts: Any) -> None:
    organising.invite_organiser(player_id=member_named(name).pk, **facts)


VERBS: Verbs = {
    "pair": (_pair, {"number": NUMBER, "again": FLAG}),
    "swap": (rounds.swap, {"round_id": NUMBER, "one": NUMBER, "another": NUMBER}),
    "start": (rounds.start_round, {"round_id": NUMBER}),
    "undo": (rounds.undo_round, {"round_id": NUMBER}),
    "pair-latecomer": (rounds.pair_latecomer, {"entrant_id": NUMBER}),
    "result": (results.set_result, {"pairing_id": NUMBER, "seen": NUMBER, "result": _RESULT}),
    "wood": (results.set_on_wood, {"pairing_id": NUMBER, "on": FLAG}),
    "add-time": (results.add_time, {"pairing_id": NUMBER, "seat": _SEAT}),
    "share": (sharing.confirm_boards, {"games": WordsField()}),
    "presence": (
        entering.set_presence,
        {"entrant_id": NUMBER, "presence": forms.ChoiceField(choices=Entrant.Presence.choices)},
    ),
    "seed": (entering.set_seed, {"entrant_id": NUMBER, "seed": NUMBER}),
    "offer-seat": (seats.offer_seat, {"entrant_id": NUMBER}),
    "remove": (entering.remove_entrant, {"entrant_id": NUMBER}),
    "lock": (organising.lock_entry, {"on": FLAG}),
    "pause": (organising.pause, {"on": FLAG}),
    "end": (organising.end_early, {"on": FLAG}),
    "add-organiser": (_invite_organiser, {"name": forms.CharField(max_length=100)}),
    "remove-organiser": (organising.remove_organiser, {"player_id": NUMBER}),
    "delete": (organising.delete_tournament, {}),
}


@require_POST
@organisers_view
def do(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    facts = {"tournament_id": visit.tournament.pk, "by": visit.player_id, "now": uptime.now()}
    if answer := perform(request, VERBS, name, **facts):
        return answer
    return redirect("tournaments") if name == "delete" else redirect("desk", visit.key)


@require_POST
def answer_invitation(request: HttpRequest, tournament_id: int) -> HttpResponse:
    member, accept = existing_member(request), "accept" in request.POST
    tournament = get_object_or_404(member.invited_to_organise, pk=tournament_id)
    organising.answer_invitation(
        tournament_id=tournament_id, by=member.pk, accept=accept, now=uptime.now()
    )
    return redirect("desk", tournament.code) if accept else redirect("tournaments")

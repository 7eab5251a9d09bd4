"""The organiser's buttons. Each is one action, with the fields that it takes."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import uptime
from live.refusals import Refusal, RefusedError
from players.models import Player
from tournaments import timers
from tournaments.access import Visit
from tournaments.actions import entering, organising, results, rounds
from tournaments.models import Entrant
from tournaments.systems.records import Result
from tournaments.views.visiting import organisers_view

_NUMBER = forms.IntegerField(min_value=0, max_value=2**53)
_FLAG = forms.BooleanField(required=False)
_SEAT = forms.IntegerField(min_value=0, max_value=1)
_RESULT = forms.TypedChoiceField(
    choices=[(each.value, "") for each in Result], coerce=Result, empty_value=None, required=False
)


def _pair(*, now: datetime, **facts: Any) -> None:
    timers.pair_if_quick(round_id=rounds.request_round(now=now, **facts).pk, now=now)


def _add_organiser(*, name: str, **facts: Any) -> None:
    found = Player.objects.answering_to(name)
    if len(found) != 1:
        raise RefusedError(Refusal.NAME_AMBIGUOUS if found else Refusal.CANNOT_ORGANISE)
    organising.add_organiser(player_id=found[0].pk, **facts)


VERBS: dict[str, tuple[Callable[..., object], dict[str, forms.Field]]] = {
    "pair": (_pair, {"number": _NUMBER, "again": _FLAG}),
    "swap": (rounds.swap, {"round_id": _NUMBER, "one": _NUMBER, "another": _NUMBER}),
    "start": (rounds.start_round, {"round_id": _NUMBER}),
    "undo": (rounds.undo_round, {"round_id": _NUMBER}),
    "pair-latecomer": (rounds.pair_latecomer, {"entrant_id": _NUMBER}),
    "result": (results.set_result, {"pairing_id": _NUMBER, "seen": _NUMBER, "result": _RESULT}),
    "wood": (results.set_on_wood, {"pairing_id": _NUMBER, "on": _FLAG}),
    "add-time": (results.add_time, {"pairing_id": _NUMBER, "seat": _SEAT}),
    "presence": (
        entering.set_presence,
        {"entrant_id": _NUMBER, "presence": forms.ChoiceField(choices=Entrant.Presence.choices)},
    ),
    "seed": (entering.set_seed, {"entrant_id": _NUMBER, "seed": _NUMBER}),
    "offer-seat": (entering.offer_seat, {"entrant_id": _NUMBER}),
    "remove": (entering.remove_entrant, {"entrant_id": _NUMBER}),
    "lock": (organising.lock_entry, {"on": _FLAG}),
    "pause": (organising.pause, {"on": _FLAG}),
    "end": (organising.end_early, {"on": _FLAG}),
    "add-organiser": (_add_organiser, {"name": forms.CharField(max_length=100)}),
    "remove-organiser": (organising.remove_organiser, {"player_id": _NUMBER}),
    "delete": (organising.delete_tournament, {}),
}


@require_POST
@organisers_view
def do(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    """A page's script sends the form itself, and shows a refusal in place."""
    if name not in VERBS:
        raise Http404
    action, fields = VERBS[name]
    form, by_script = forms.Form(request.POST), "Mangala-Part" in request.headers
    form.fields.update(fields)
    try:
        if not form.is_valid():
            raise RefusedError(Refusal.BAD_FILTER)
        action(
            tournament_id=visit.tournament.pk,
            by=visit.player_id,
            now=uptime.now(),
            **form.cleaned_data,
        )
    except RefusedError as refusal:
        if not by_script:
            raise
        answer, headers = {"text": refusal.code.text}, {"Mangala-Refusal": refusal.code}
        return JsonResponse(answer, status=refusal.code.status, headers=headers)
    if by_script:
        return JsonResponse({})
    return redirect("tournaments") if name == "delete" else redirect("desk", visit.key)

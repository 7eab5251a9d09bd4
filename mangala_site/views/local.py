"""Two players at one device. Their game is in the browser, until one of them keeps it."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from bots.analysis import keeping
from bots.analysis.lines import Line
from bots.analysis.one_device import LONGEST_NAME, PlayedOnOneDevice
from bots.analysis.views import KEPT_A_MINUTE
from games.clock import TIME_CONTROLS
from games.refereeing import step_after
from games.rules.mangala import MANGALA
from games.titles import TITLES, offered_titles, slug_of
from live.answers import in_json
from live.limits import spend
from live.refusals import Refusal, RefusedError
from live.wire import Message
from players.guests import address_of, existing_player
from tutorial.views import rules_context


@require_safe
def two_players(request: HttpRequest) -> HttpResponse:
    context = {
        "titles": offered_titles(),
        "other_rules": [
            (key, title, f"boards/rules/{slug_of(key)}.html")
            for key, title in TITLES.items()
            if key != MANGALA.key
        ],
        "clocks": {name: asdict(control) for name, control in TIME_CONTROLS.items()},
        "longest_name": LONGEST_NAME,
        **rules_context(),
    }
    return render(request, "local/two_players.html", context)


# It changes nothing and reads no account. A long game's moves don't fit an address.
@csrf_exempt
@require_POST
@in_json
def step(request: HttpRequest) -> Message:
    """What the rules say after some moves, for a board that has none of its own."""
    return step_after(
        rules_key=request.POST.get("rules", ""),
        starter=request.POST.get("starter", ""),
        moves=request.POST.get("moves", ""),
        address=address_of(request),
    )


@require_POST
@in_json
def keep(request: HttpRequest) -> Message:
    player = existing_player(request)
    if not (player.is_member or player.is_pupil):
        raise RefusedError(Refusal.SIGN_IN_FIRST)
    spend(f"keep:{player.pk}", limit=KEPT_A_MINUTE, window_s=60)
    line = Line.from_fields(request.POST)
    played = PlayedOnOneDevice.from_fields(request.POST, line)
    keeping.keep_played_game(player_id=player.pk, line=line, played=played, now=timezone.now())
    return {"kept_by": player.pk}


@require_safe
def review(request: HttpRequest, kept_id: int) -> HttpResponse:
    kept = get_object_or_404(keeping.kept_by(request.user.pk), pk=kept_id, one_device__isnull=False)
    return redirect("review_entered", kept.position, kept.moves)


@require_POST
def remove(request: HttpRequest, kept_id: int) -> HttpResponse:
    keeping.remove_kept_game(player_id=existing_player(request).pk, kept_id=kept_id)
    return redirect(f"{reverse('history')}#one-device")

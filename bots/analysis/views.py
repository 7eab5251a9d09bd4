"""The analysis board's page, and what it asks for."""

import time
from dataclasses import replace
from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from bots.analysis import keeping
from bots.analysis.appraisal import Appraisal
from bots.analysis.desk import desk
from bots.analysis.lines import Line, position_from
from bots.analysis.openings import PLIES, played_from
from bots.keeper import keeper
from bots.levels import LEVELS
from bots.review.access import ASKED_FOR, guarded_keys, is_reviewable, refuse_help_with
from games.models import Game
from games.positions import position_key, with_mover
from games.rules.mangala import MANGALA, Position
from games.rules.position_text import write_position
from games.rules.protocol import Json
from games.views import game_or_404
from live.answers import refusal_answer
from live.forms import form_page
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.guests import acting_player, address_of, existing_player

KEPT_A_MINUTE = 30
# As they lie before south: each hole, its seat, and its pit or 0 for a store.
_HOLES = [(hole, hole // 7, (hole + 1) % 7) for hole in (*range(13, 6, -1), *range(7))]


@require_safe
def analysis(request: HttpRequest) -> HttpResponse:
    """A bad link still opens a board, which says what is wrong with it."""
    try:
        start, problem = Line.from_fields({"position": request.GET.get("position")}).start, None
    except RefusedError as refusal:
        start, problem = MANGALA.start(0), refusal.code
    data = {
        "position": write_position(start),
        "problem": problem and problem.text,
        "opening_plies": PLIES,
    }
    context = {
        "data": data,
        "holes": _HOLES,
        "levels": LEVELS,
        "kept": keeping.kept_by(request.user.pk),
    }
    return render(request, "bots/analysis.html", context, status=400 if problem else 200)


@require_safe
def analyse_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """`line` is the moves to where its review stood, if that is not the end."""
    game = game_or_404(game_id)
    if not is_reviewable(game):
        running = game.status == Game.Status.ACTIVE
        raise RefusedError(Refusal.NOT_FINISHED if running else Refusal.NOTHING_TO_REVIEW)
    line = Line.of(game.first_position, "".join(game.moves))
    shown = Line.of(line.start, request.GET.get("line", line.moves)).moves
    if line.moves.startswith(shown):
        query = f"{line.query}&at={len(shown)}"
    else:
        query = f"{replace(line, variations=(shown,)).query}&line=1"
    flipped = "&flip=1" if game.seat_of(request.user.pk) else ""
    return redirect(f"{reverse('analysis')}?{query}{flipped}")


@form_page
def position_values(request: HttpRequest) -> HttpResponse:
    """What has been found so far. A POST also asks for it, and for what is played there."""
    now, viewer_id = timezone.now(), request.user.pk
    try:
        position = with_mover(position_from(request.GET.get("position", "")), 0)
        refuse_help_with(positions=[position], viewer_id=viewer_id, now=now)
        key, now_s, played = position_key(position), time.monotonic(), None
        if request.method == "POST":
            player_id = acting_player(request).pk
            found = desk.ask(key, player_id=player_id, address=address_of(request), now_s=now_s)
            played = played_from(key)
        else:
            found = desk.look(key, now_s)
    except RefusedError as refusal:
        return refusal_answer(refusal.code, _explain(refusal.code))
    values = found and _values(found, position, viewer_id, now)
    answer = {"solver": keeper.view(), "values": values, "played": played}
    return JsonResponse(answer | {"pause_ms": round(1000 * desk.pause_s(now_s))})


def _explain(code: Refusal) -> str:
    of_the_board = {
        Refusal.PLAYING_LIVE: _("Values are hidden while you are playing against a person."),
        Refusal.POSITION_IN_PLAY: _("Values are hidden while a game in progress is here."),
    }
    return str(of_the_board.get(code, code.text))


def _values(found: Appraisal, position: Position, viewer_id: int | None, now: datetime) -> Json:
    """A value is the final store difference for the side to move."""
    mine, theirs = MANGALA.score(position)
    # The line stops where it would say what to play in a game in progress.
    keys = [position_key(each) for each in Line.of(position, found.line).path]
    guarded = guarded_keys(keys, ASKED_FOR, viewer_id, now)
    plies = next((ply for ply, key in enumerate(keys) if key in guarded), len(keys))
    return {
        "done": found.done,
        "pits": [
            {"pit": pit, "value": mine - theirs + gain, "exact": pit in found.exact}
            for pit, gain in sorted(found.gains.items())
        ],
        "line": found.line[:plies],
        "proved": min(found.proved, plies),
    }


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    player = acting_player(request)
    spend(f"keep:{player.pk}", limit=KEPT_A_MINUTE, window_s=60)
    line, name = Line.from_fields(request.POST), request.POST.get("name", "")
    keeping.keep_game(player_id=player.pk, name=name, line=line, now=timezone.now())
    messages.success(request, _("Kept. It is in your list, under the board."))
    return redirect(f"{reverse('analysis')}?{line.query}")


@require_POST
def remove_kept(request: HttpRequest, kept_id: int) -> HttpResponse:
    keeping.remove_kept_game(player_id=existing_player(request).pk, kept_id=kept_id)
    # The board comes back as it was.
    return redirect(f"{reverse('analysis')}?{Line.from_fields(request.POST).query}#kept")

"""A game as data, for whoever has its link."""

from collections.abc import Iterable
from typing import cast

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.timezone import localdate
from django.views.decorators.http import require_safe

from games.models import Game
from games.rules.frames import frames_of
from games.rules.protocol import Outcome, Scoresheet, Seat
from live.prepared import prepared


@prepared
def _with_players(game_id: str) -> Iterable[Game]:
    return Game.objects.with_players().filter(pk=game_id)


def game_or_404(game_id: str) -> Game:
    for game in _with_players(game_id):
        return game
    raise Http404


@require_safe
def frames(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    found = frames_of(game.rules, cast(Seat, game.starter), game.moves, game.set_up)
    return JsonResponse({"moves": game.moves, "frames": found})


@require_safe
def notation(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    written = game.rules.notation
    if written is None or game.started_at is None:
        raise Http404
    control = game.time_control
    sheet = Scoresheet(
        names=(str(game.player0), str(game.player1)),
        starter=cast(Seat, game.starter),
        moves=game.moves,
        outcome=Outcome(cast(Seat | None, game.winner)) if game.result_stands else None,
        address=request.build_absolute_uri(game.get_absolute_url()),
        day=localdate(game.started_at),
        clock_s=(control.initial_ms // 1000, control.increment_ms // 1000) if control else None,
        per_move=control is not None and control.per_move,
    )
    return HttpResponse(
        written.write(sheet),
        content_type=f"{written.content_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{game.id}.{written.name.lower()}"'},
    )

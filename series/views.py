from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import uptime
from games.models import Game
from players.guests import existing_player, refuse_if_banned
from series import actions


@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect("my_game", send_rematch(request, game_id).pk)


def send_rematch(request: HttpRequest, game_id: str) -> Game:
    refuse_if_banned(request)
    player = existing_player(request)
    return actions.rematch_by_challenge(game_id=game_id, player_id=player.pk, now=uptime.now())

"""The form that starts a game from a position."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from bots.actions import start_bot_game
from bots.analysis.lines import position_from
from bots.levels import SPELLINGS
from games import actions, uptime
from games.positions import with_mover
from live.refusals import Refusal, RefusedError
from players.guests import acting_player


@require_POST
def play_from_position(request: HttpRequest) -> HttpResponse:
    position = position_from(request.POST.get("position", ""))
    side, opponent = request.POST.get("side"), request.POST.get("opponent", "")
    if side not in ("0", "1") or opponent not in (*SPELLINGS, "friend"):
        raise RefusedError(Refusal.BAD_CHOICE)
    player = acting_player(request)
    actions.limit_new_games(player.pk)
    # Whoever starts a game has seat 0.
    set_up, now = with_mover(position, 0 if int(side) == position.side else 1), uptime.now()
    if opponent == "friend":
        game = actions.invite_friend(host=player, time_control=None, set_up=set_up, now=now)
    else:
        level = SPELLINGS[opponent]
        game = start_bot_game(player=player, level=level, time_control=None, set_up=set_up, now=now)
    return redirect(game)

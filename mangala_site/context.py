from typing import Any

from django.http import HttpRequest

from games.models import Game
from players.guests import current_player


def clocked_game_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    if player is None:
        return None
    games = Game.objects.active().clocked().played_by(player.pk)
    return games.values_list("pk", flat=True).first()


def site(request: HttpRequest) -> dict[str, Any]:
    return {"me": current_player(request), "playing": clocked_game_id(request)}

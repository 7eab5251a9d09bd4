from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from games.models import Game
from leisure.models import Item
from moderation.models import Notice
from players.guests import current_player
from players.models import bot_names


def clocked_game_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    if player is None:
        return None
    games = Game.objects.active().clocked().played_by(player.pk)
    return games.values_list("pk", flat=True).first()


def site(request: HttpRequest) -> dict[str, Any]:
    me = current_player(request)
    return {
        "me": me,
        "playing": clocked_game_id(request),
        "waiting_count": Item.objects.waiting().filter(player=me).count() if me else 0,
        "bot_names": bot_names(),
        "notices": Notice.objects.current(timezone.now())[:3],
    }

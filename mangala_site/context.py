from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from games.models import Game
from hosting.current import host
from leisure.models import ListedGame
from mangala_site.navigation import current_group
from moderation.models import Notice
from players.guests import current_player
from players.models import bot_names


def clocked_game_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    return Game.objects.one_that_holds(player.pk) if player else None


def site(request: HttpRequest) -> dict[str, Any]:
    me = current_player(request)
    return {
        "host": host(),
        "me": me,
        "here": current_group(request),
        "playing": clocked_game_id(request),
        "waiting_count": ListedGame.objects.waiting().filter(player=me).count() if me else 0,
        "bot_names": bot_names(),
        "notices": Notice.objects.current(timezone.now())[:3],
    }

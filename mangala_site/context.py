from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from classes.privacy import is_sheltered, names_known_to
from games.actions.starting import game_that_holds
from hosting.current import host
from leisure.feeds import waiting_count
from mangala_site.navigation import current_group
from moderation.models import Notice
from players.guests import current_player
from players.models import bot_names


def clocked_game_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    return game_that_holds(player.pk) if player else None


def site(request: HttpRequest) -> dict[str, Any]:
    me = current_player(request)
    bots: dict[Any, str] = bot_names()
    return {
        "host": host(),
        "me": me,
        "here": current_group(request),
        "playing": clocked_game_id(request),
        "waiting_count": waiting_count(me.pk) if me else 0,
        "bot_names": bots,
        "known_names": SimpleLazyObject(lambda: {**bots, **names_known_to(me)}),
        # A teacher may have a whole school, and scripts draw only those whom they have played.
        "pupil_names": lambda: names_known_to(me, only_met=bool(me and me.is_member)),
        "strangers": lambda: host().strangers and not (me and me.is_pupil and is_sheltered(me.pk)),
        "notices": Notice.objects.current(timezone.now())[:3],
    }

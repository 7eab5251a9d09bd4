from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from classes.models import Pupil
from classes.privacy import is_sheltered, pupils_known_to, real_names
from games.actions.starting import game_that_holds
from hosting.current import host
from leisure.models import ListedGame
from mangala_site.navigation import current_group
from moderation.models import Notice
from players.guests import current_player
from players.models import Player, bot_names


def clocked_game_id(request: HttpRequest) -> str | None:
    player = current_player(request)
    return game_that_holds(player.pk) if player else None


def _met(known: QuerySet[Pupil], me: Player | None) -> QuerySet[Pupil]:
    """A teacher may have a whole school, and scripts draw only those whom they have played."""
    if me and me.is_member:
        return known.filter(Exists(ListedGame.objects.filter(player=me, opponent=OuterRef("pk"))))
    return known


def site(request: HttpRequest) -> dict[str, Any]:
    me = current_player(request)
    bots: dict[Any, str] = bot_names()
    known = pupils_known_to(me.pk if me and (me.is_member or me.is_pupil) else None)
    return {
        "host": host(),
        "me": me,
        "here": current_group(request),
        "playing": clocked_game_id(request),
        "waiting_count": ListedGame.objects.waiting().filter(player=me).count() if me else 0,
        "bot_names": bots,
        "known_names": SimpleLazyObject(lambda: {**bots, **real_names(known)}),
        "pupil_names": lambda: real_names(_met(known, me)),
        "strangers": lambda: host().strangers and not (me and me.is_pupil and is_sheltered(me.pk)),
        "notices": Notice.objects.current(timezone.now())[:3],
    }

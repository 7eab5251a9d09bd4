"""The settings beside the home page's buttons: what a form chose, and what the session keeps."""

from collections.abc import Collection

from django import forms
from django.http import HttpRequest

from bots.levels import LEVELS_OF, SPELLINGS
from games.clock import (
    DEFAULT_TIME_CONTROL,
    EXTRA_TIME,
    LOBBY_TIME_CONTROLS,
    NO_CLOCK,
    TIME_CONTROLS,
)
from games.models import Game
from games.rules.mangala import MANGALA
from games.terms import SETS
from history.models import Result
from live.refusals import Refusal, RefusedError
from players.guests import current_player
from players.models import BotLevel

_KEY = "choices.1"
_USUAL = {
    "search_clock": DEFAULT_TIME_CONTROL,
    "friend_clock": DEFAULT_TIME_CONTROL,
    "bot_clock": DEFAULT_TIME_CONTROL,
    "friend_sets": "1",
    "bot_sets": "1",
    "level": BotLevel.EASY.value,
}


def offered(request: HttpRequest) -> dict[str, str]:
    """The last settings chosen. A first game against the bot is offered without a clock."""
    remembered = request.session.get(_KEY, {})
    first = "bot_clock" not in remembered and not _has_met_a_bot(request)
    return _USUAL | ({"bot_clock": NO_CLOCK} if first else {}) | dict(remembered)


def _has_met_a_bot(request: HttpRequest) -> bool:
    player = current_player(request)
    return player is not None and Result.objects.filter(player=player, kind=Game.Kind.BOT).exists()


def remember(request: HttpRequest, **settings: str) -> None:
    request.session[_KEY] = request.session.get(_KEY, {}) | settings


def remember_sets(request: HttpRequest, setting: str) -> None:
    """Some buttons always start one game, and choose nothing."""
    if "sets" in request.POST:
        remember(request, **{setting: request.POST["sets"]})


def posted_lobby_clock(request: HttpRequest) -> str:
    return _posted(request, "clock", LOBBY_TIME_CONTROLS, DEFAULT_TIME_CONTROL)


def posted_clock(request: HttpRequest) -> str:
    return _posted(request, "clock", [*TIME_CONTROLS, NO_CLOCK], DEFAULT_TIME_CONTROL)


def posted_sets(request: HttpRequest) -> int:
    return int(_posted(request, "sets", [str(sets) for sets in SETS], "1"))


def posted_extra_time(request: HttpRequest) -> str:
    return _posted(request, "extra_time", EXTRA_TIME, "")


def posted_rules(request: HttpRequest) -> str:
    return _posted(request, "rules", LEVELS_OF, MANGALA.key)


def posted_level(request: HttpRequest) -> str:
    level = SPELLINGS[_posted(request, "level", SPELLINGS, BotLevel.EASY)]
    if level not in LEVELS_OF[posted_rules(request)]:
        raise RefusedError(Refusal.BAD_CHOICE)
    return level


def posted_rated(request: HttpRequest) -> bool:
    return forms.BooleanField().to_python(request.POST.get("rated")) or False


def _posted(request: HttpRequest, field: str, allowed: Collection[str], default: str) -> str:
    value = request.POST.get(field, default)
    if value not in allowed:
        raise RefusedError(Refusal.BAD_CHOICE)
    return value

"""The home page, and the forms that lead into a game."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from bots.actions import start_bot_game
from games import actions, uptime
from games.clock import DEFAULT_TIME_CONTROL, NO_CLOCK, TIME_CONTROLS, TimeControl
from games.feeds import listing
from games.models import Game
from leisure.models import Item, Stage
from live.refusals import RefusedError
from mangala_site.context import clocked_game_id
from players.guests import acting_player, current_player
from players.models import BotLevel, BotProfile, Player
from tutorial import device

PRACTICE_CLOCK = TimeControl.of(15, 10)
DEFAULT_CHOICES = {
    "search_clock": DEFAULT_TIME_CONTROL,
    "friend_clock": DEFAULT_TIME_CONTROL,
    "bot_clock": DEFAULT_TIME_CONTROL,
    "level": BotLevel.EASY.value,
}


def _choices(request: HttpRequest) -> dict[str, str]:
    return {**DEFAULT_CHOICES, **request.session.get("choices.1", {})}


def _remember(request: HttpRequest, **chosen: str) -> None:
    request.session["choices.1"] = {**_choices(request), **chosen}


def _chosen(request: HttpRequest, field: str, allowed: Collection[str], default: str) -> str:
    value = request.POST.get(field, default)
    if value not in allowed:
        raise RefusedError("bad_choice")
    return value


def _chosen_clock(request: HttpRequest, *others: str) -> str:
    return _chosen(request, "clock", [*TIME_CONTROLS, *others], DEFAULT_TIME_CONTROL)


def _starting_player(request: HttpRequest) -> Player:
    player = acting_player(request)
    actions.limit_new_games(player.pk)
    return player


def _question(request: HttpRequest, game_id: str | None) -> HttpResponse | None:
    """A player has one clocked game. Asks about leaving it, unless the form has the answer."""
    if game_id is None or request.POST.get("leave") == game_id:
        return None
    fields = {name: request.POST[name] for name in ("clock", "level") if name in request.POST}
    return render(request, "pages/one_game.html", {"fields": {**fields, "leave": game_id}})


def _ask_to_leave(request: HttpRequest) -> HttpResponse | None:
    game_id = clocked_game_id(request)
    question = _question(request, game_id)
    if game_id and not question:
        with suppress(RefusedError):  # it ended by itself just now
            actions.leave(game_id=game_id, player_id=acting_player(request).pk, now=uptime.now())
    return question


def _begin_bot_game(request: HttpRequest, level: str, control: TimeControl | None) -> HttpResponse:
    player = _starting_player(request)
    if control and (question := _ask_to_leave(request)):
        return question
    try:
        game = start_bot_game(player=player, level=level, time_control=control, now=uptime.now())
    except RefusedError as refusal:
        # A double click, or a search that was paired at the same moment.
        if refusal.code != "playing_live" and (game_id := clocked_game_id(request)):
            return redirect("game", game_id)
        raise
    return redirect(game)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "choices": _choices(request),
        "time_controls": list(TIME_CONTROLS),
        "bots": sorted(BotProfile.objects.all(), key=lambda bot: BotLevel.values.index(bot.level)),
        "listing": listing(),
        "newcomer": device.is_newcomer(request),
    }
    if player := current_player(request):
        stages = (Stage.ACTIVE, Stage.PENDING)
        items = Item.objects.shown().filter(player=player, stage__in=stages).newest_first()
        unclocked = items.exclude(
            stage=Stage.ACTIVE, game__initial_ms__isnull=False
        ).select_related("game", "opponent")
        context["unfinished"] = unclocked[:6]
    response = render(request, "pages/home.html", context)
    if context["newcomer"]:
        # Or the Back button would bring the banner back after the lessons.
        patch_cache_control(response, no_store=True)
    else:
        device.switch_on(response, "welcomed")  # Safari keeps a script's cookie for only a week
    return response


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/watch.html", {"listing": listing()})


@require_POST
def play_opponent(request: HttpRequest) -> HttpResponse:
    clock = _chosen_clock(request)
    _starting_player(request)
    _remember(request, search_clock=clock)
    return _ask_to_leave(request) or redirect(f"{reverse('search')}?{urlencode({'clock': clock})}")


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    clock = request.GET.get("clock")
    if current_player(request) is None or clock not in TIME_CONTROLS:
        return redirect("home")
    return render(request, "pages/search.html", {"clock": clock, "choices": _choices(request)})


@require_POST
def play_friend(request: HttpRequest) -> HttpResponse:
    clock = _chosen_clock(request, NO_CLOCK)
    host, control = _starting_player(request), TIME_CONTROLS.get(clock)
    _remember(request, friend_clock=clock)
    if control and (question := _ask_to_leave(request)):
        return question
    return redirect(actions.invite_friend(host=host, time_control=control, now=uptime.now()))


@require_POST
def play_bot(request: HttpRequest) -> HttpResponse:
    clock = _chosen_clock(request, NO_CLOCK)
    level = _chosen(request, "level", BotLevel.values, BotLevel.EASY)
    response = _begin_bot_game(request, level, TIME_CONTROLS.get(clock))
    _remember(request, bot_clock=clock, level=level)
    return response


@require_POST
def play_practice(request: HttpRequest) -> HttpResponse:
    response = _begin_bot_game(request, BotLevel.EASY, PRACTICE_CLOCK)
    if isinstance(response, HttpResponseRedirect):
        device.switch_on(response, "hints")
    return response


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    player = _starting_player(request)
    if game.status != Game.Status.WAITING or player == game.player0:
        return redirect(game)
    leaving = clocked_game_id(request) if game.time_control else None
    if question := _question(request, leaving):
        return question
    try:
        actions.accept_invitation(
            game_id=game_id, player_id=player.pk, leaving=leaving, now=uptime.now()
        )
    except RefusedError as refusal:
        # The game's own page explains these two.
        if refusal.code not in ("seat_taken", "invitation_closed"):
            raise
    return redirect("my_game", game_id) if game.kind == Game.Kind.CHALLENGE else redirect(game)

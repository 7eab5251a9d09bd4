"""The forms that lead into a game."""

import re
from collections.abc import Callable
from datetime import datetime
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from bots.actions import start_bot_game
from games import actions, uptime
from games.actions.switches import require_strangers_on
from games.clock import LOBBY_TIME_CONTROLS, TimeControl, chosen_control
from games.models import Game
from games.rules.mangala import MANGALA
from games.views import game_or_404
from live.refusals import Refusal, RefusedError
from mangala_site import choices
from mangala_site.context import clocked_game_id
from players.guests import acting_player, current_player
from players.hooks import before_strangers
from players.models import ID_PATTERN, BotLevel, Player
from tutorial import device

PRACTICE_CLOCK = TimeControl.of(15, 10)


def _starting_player(request: HttpRequest) -> Player:
    player = acting_player(request)
    actions.limit_new_games(player.pk)
    return player


def _question(request: HttpRequest, game_id: str | None) -> HttpResponse | None:
    """A player has one clocked game. Asks about leaving it, unless the form has the answer."""
    if game_id is None or request.POST.get("leave") == game_id:
        return None
    settings = ("clock", "level", "sets", "extra_time", "rules", "rated", "wants")
    fields = {name: request.POST[name] for name in settings if name in request.POST}
    context = {"fields": {**fields, "leave": game_id}, "left": actions.read_game(game_id)}
    return render(request, "pages/one_game.html", context)


def _start(
    request: HttpRequest, player: Player, begin: Callable[[datetime], Game | str], *, clocked: bool
) -> HttpResponse:
    """`begin` returns where to go next. A game that is left for it is kept if it refuses."""
    leaving = clocked_game_id(request) if clocked else None
    if question := _question(request, leaving):
        return question
    now = uptime.now()
    with actions.leaving_for_another(game_id=leaving, player_id=player.pk, now=now):
        return redirect(begin(now))


def _begin_bot_game(
    request: HttpRequest,
    level: str,
    control: TimeControl | None,
    sets: int = 1,
    rules_key: str = MANGALA.key,
) -> HttpResponse:
    player = _starting_player(request)

    def begin(now: datetime) -> Game:
        return start_bot_game(
            player=player,
            level=level,
            time_control=control,
            sets=sets,
            rules_key=rules_key,
            now=now,
        )

    try:
        return _start(request, player, begin, clocked=control is not None)
    except RefusedError as refusal:
        # A double click, or a search that was paired at the same moment.
        if refusal.code == Refusal.ALREADY_PLAYING and (game_id := clocked_game_id(request)):
            return redirect("game", game_id)
        raise


@require_POST
def play_opponent(request: HttpRequest) -> HttpResponse:
    require_strangers_on()
    clock = choices.posted_lobby_clock(request)
    wishes = {"clock": clock} | ({"wants": wants} if (wants := request.POST.get("wants")) else {})
    player, page = _starting_player(request), f"{reverse('search')}?{urlencode(wishes)}"
    before_strangers(player_id=player.pk)
    choices.remember(request, search_clock=clock)
    return _start(request, player, lambda now: page, clocked=True)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    require_strangers_on()
    clock = request.GET.get("clock")
    if current_player(request) is None or clock not in LOBBY_TIME_CONTROLS:
        return redirect("home")
    wants = request.GET.get("wants", "")
    context = {
        "clock": clock,
        "wants": wants if re.fullmatch(ID_PATTERN, wants) else "",
        "level": choices.offered(request)["level"],
    }
    return render(request, "pages/search.html", context)


@require_POST
def play_friend(request: HttpRequest) -> HttpResponse:
    clock, sets = choices.posted_clock(request), choices.posted_sets(request)
    control = chosen_control(clock, choices.posted_extra_time(request))
    host = _starting_player(request)
    choices.remember(request, friend_clock=clock)
    choices.remember_sets(request, "friend_sets")

    def begin(now: datetime) -> Game:
        rated = choices.posted_rated(request)
        return actions.invite_friend(
            host=host, time_control=control, sets=sets, rated=rated, now=now
        )

    return _start(request, host, begin, clocked=control is not None)


@require_POST
def play_bot(request: HttpRequest) -> HttpResponse:
    clock, sets = choices.posted_clock(request), choices.posted_sets(request)
    level, rules_key = choices.posted_level(request), choices.posted_rules(request)
    response = _begin_bot_game(request, level, chosen_control(clock), sets, rules_key)
    if rules_key == MANGALA.key:
        choices.remember(request, bot_clock=clock, level=level)
        choices.remember_sets(request, "bot_sets")
    return response


@require_POST
def play_practice(request: HttpRequest) -> HttpResponse:
    response = _begin_bot_game(request, BotLevel.EASY, PRACTICE_CLOCK)
    if isinstance(response, HttpResponseRedirect):
        device.switch_on(response, "hints")
    return response


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    player = _starting_player(request)
    if game.status != Game.Status.WAITING or player == game.player0:
        return redirect(game)
    leaving = clocked_game_id(request) if game.terms.exclusive else None
    if question := _question(request, leaving):
        return question
    try:
        actions.accept_invitation(
            game_id=game_id, player_id=player.pk, leaving=leaving, now=uptime.now()
        )
    except RefusedError as refusal:
        # The game's own page explains these two.
        if refusal.code not in (Refusal.SEAT_TAKEN, Refusal.INVITATION_CLOSED):
            raise
    in_games_tab = game.terms.at_leisure or game.terms.needs_sender
    return redirect("my_game", game_id) if in_games_tab else redirect(game)

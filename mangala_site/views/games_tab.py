"""The Games tab: a player's list, alone or beside the page of one of its games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.models import Game
from games.titles import TITLES
from leisure.feeds import FILTERS, my_games
from mangala_site.views.game import show_game


def _list(request: HttpRequest) -> dict[str, Any]:
    shown = request.GET.get("show", "all")
    return {"my_games": my_games(request.user.pk, shown if shown in FILTERS else "all", 0)}


@require_safe
def games_tab(request: HttpRequest) -> HttpResponse:
    return render(request, "leisure/tab.html", {"titles": TITLES, **_list(request)})


@require_safe
def my_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_players(), pk=game_id)
    if game.seat_of(request.user.pk) is None:
        return redirect(game)
    return show_game(request, game, within="leisure/beside.html", extra=_list(request))

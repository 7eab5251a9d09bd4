"""The Games tab: a player's list, alone or beside the page of one of its games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.titles import offered_titles
from games.views import game_or_404
from leisure.feeds import FILTERS, my_games
from leisure.models import ListedGame
from mangala_site.views.game import show_game


def _list(request: HttpRequest) -> dict[str, Any]:
    shown = request.GET.get("show", "all")
    return {"my_games": my_games(request.user.pk, shown if shown in FILTERS else "all", 0)}


@require_safe
def games_tab(request: HttpRequest) -> HttpResponse:
    return render(request, "leisure/tab.html", {"titles": offered_titles(), **_list(request)})


@require_safe
def next_game(request: HttpRequest) -> HttpResponse:
    """The game that has waited longest on this player, or else their list."""
    waiting = ListedGame.objects.waiting().not_muted().filter(player=request.user.pk)
    listed = waiting.newest_first().last()
    return redirect("my_game", listed.game_id) if listed else redirect("games")


@require_safe
def my_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    if game.seat_of(request.user.pk) is None:
        return redirect(game)
    return show_game(request, game, within="leisure/beside.html", extra=_list(request))

"""The page of the bots: Mangala's ladder, and the other games' three levels."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bots.tools import has_engine
from games.rules.mangala import MANGALA
from games.titles import offered_titles
from history.ladder import ladders_of
from live.refusals import Refusal
from players.guests import current_player


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    player, titles = current_player(request), offered_titles()
    found = ladders_of(player)
    context = {
        "no_engine": Refusal.NO_ENGINE.text,
        "mangala": found[MANGALA.key] if MANGALA.key in titles else None,
        "others": [
            (found[key], title, has_engine(key))
            for key, title in titles.items()
            if key != MANGALA.key
        ],
    }
    return render(request, "bots/ladder.html", context)

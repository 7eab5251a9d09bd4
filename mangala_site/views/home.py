"""The home page: what this visitor was doing, the ways into a game, and who else is here."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from games.feeds import listing
from history.pages import games_page
from leisure.models import ListedGame, ListStage
from mangala_site import choices
from players.guests import current_player
from players.models import BotLevel, BotProfile, Player
from puzzles.views.pages import daily_card
from tournaments.lists import tournaments_of
from tutorial import device
from tutorial.lessons import LESSONS

UNFINISHED_SHOWN = 6
SERIES_SHOWN = 3
# From the one below the level that was last chosen.
BOTS_SHOWN = 4


def _unfinished(player: Player) -> list[ListedGame]:
    """Those that wait on the player first. The header leads to their one exclusive game."""
    listed_games = (
        ListedGame.objects.shown()
        .not_muted()
        .filter(player=player, stage__in=(ListStage.ACTIVE, ListStage.PENDING))
        .order_by("-waiting", "-changed_at", "-pk")
        .select_related("game", "opponent")
    )
    return [
        listed
        for listed in listed_games[: UNFINISHED_SHOWN + 1]
        if not (listed.stage == ListStage.ACTIVE and listed.game.terms.exclusive)
    ][:UNFINISHED_SHOWN]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, newcomer = current_player(request), device.is_newcomer(request)
    unfinished = _unfinished(player) if player else []
    waiting = unfinished.pop(0) if unfinished and unfinished[0].waiting else None
    chosen, bots = (
        choices.offered(request),
        sorted(BotProfile.objects.all(), key=lambda b: b.number),
    )
    first = max(0, min(BotLevel(chosen["level"]).number - 2, len(bots) - BOTS_SHOWN))
    context = {
        "choices": chosen,
        "bots": bots,
        "near_bots": bots[first : first + BOTS_SHOWN],
        "listing": listing(),
        "daily": daily_card(request),
        "newcomer": newcomer,
        "waiting": waiting,
        "unfinished": unfinished,
        "tournaments": tournaments_of(player, going_on=True)[:3] if player else [],
        "recent": games_page(player, player.pk, before=None)[0][:SERIES_SHOWN] if player else [],
        "lessons": [{"slug": each.topic.slug, "title": each.topic.title} for each in LESSONS],
    }
    response = render(request, "pages/home.html", context)
    if newcomer:
        # Or the Back button would bring the banner back after the lessons.
        patch_cache_control(response, no_store=True)
    else:
        device.switch_on(response, "welcomed")  # Safari keeps a script's cookie for only a week
    return response

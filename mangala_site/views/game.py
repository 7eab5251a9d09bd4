"""A game's page: an invitation or a challenge before it starts, then the game, then its replay."""

from itertools import pairwise
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.levels import LEVELS_OF
from bots.review.access import may_have_help, would_advise
from classes.views.home import place_in_class
from games.clock import NO_CLOCK, TIME_CONTROLS
from games.models import Game
from games.rules.frames import frames_of
from games.rules.mangala import MANGALA
from games.rules.protocol import Seat, other
from games.state import game_state
from games.views import game_or_404
from hosting.current import host
from live.refusals import Refusal
from live.sharing import shared_link, to_share
from live.wire import epoch_ms
from mangala_site.errors import refusal_page
from players.models import Player
from players.rows import either_blocks
from series.feeds import page_data
from tournaments.views.visiting import place_in_event
from tutorial import device
from tutorial.views import rules_context

Context = dict[str, Any]


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    if (
        game.started_at is None
        and game.challenger is not None
        and game.seat_of(request.user.pk) is not None
    ):
        return redirect("my_game", game.pk)
    return show_game(request, game)


def show_game(
    request: HttpRequest, game: Game, *, within: str = "", extra: Context | None = None
) -> HttpResponse:
    """`within` is a template that extends the game's own, whose name it gets as `page`."""
    seat = game.seat_of(request.user.pk)
    if game.started_at:
        page, context = f"boards/{game.slug}.html", _board(request, game, seat)
    elif game.challenger is not None:
        if seat is None:
            return refusal_page(request, Refusal.OTHERS_CHALLENGE)
        page, context = "leisure/challenge.html", _challenge(game, seat)
    elif game.status != Game.Status.WAITING:
        return refusal_page(request, Refusal.INVITATION_CLOSED)
    elif request.user.pk and either_blocks(request.user.pk, game.player0_id):
        return refusal_page(request, Refusal.CANNOT_MEET)
    else:
        page, context = "games/invitation.html", _invitation(request, game)
    context |= {"game": game, "seat": seat, "page": page, **(extra or {})}
    response = render(request, within or page, context)
    if game.started_at and seat is not None and game.rules is MANGALA:
        device.switch_on(response, "welcomed")
    return response


def _board(request: HttpRequest, game: Game, seat: Seat | None) -> Context:
    state = game_state(game)
    opponent = None if seat is None else game.player_at(other(seat))
    in_event = place_in_event(request, game) if game.kind == Game.Kind.TOURNAMENT else None
    if any(player and player.is_pupil for player in game.players):
        in_event = in_event or place_in_class(request, game)
    helped = seat is not None and game.terms.help
    with_hints = helped and may_have_help(game.player_ids[seat or 0], timezone.now())
    return {
        "in_event": in_event,
        "opponent": opponent,
        "may_share": _may_share(game, opponent),
        "shared_here": game.shared_at is not None and game.sharing_seat == seat,
        "next_steps": opponent and _next_steps(game, opponent),
        "data": {
            "state": state,
            "seat": seat,
            "now": epoch_ms(timezone.now()),
            "names": in_event and in_event["names"],
            "why_bot_waits": _why_bot_waits(game, opponent, with_hints) if helped else None,
        },
        "absence_s": round(settings.ABSENCE_SECONDS) if game.terms.absence_loses else None,
        # Called only by the templates of boards that have no rules in the browser.
        "frames": lambda: frames_of(game.rules, state["starter"], game.moves),
        "series": page_data(game, request.user.pk),
        "with_hints": with_hints,
        **rules_context(),
    }


def _may_share(game: Game, opponent: Player | None) -> bool:
    """In a class, only a pupil has a code, or a teacher to confirm for them."""
    if opponent is None or not game.terms.arranged:
        return False
    return opponent.is_pupil or game.kind == Game.Kind.TOURNAMENT


def _why_bot_waits(game: Game, opponent: Player | None, may_help: bool) -> str:
    if not may_help:
        return Refusal.ROUND_RUNNING.text
    if opponent and opponent.is_bot and would_advise(game, opponent.bot_level, timezone.now()):
        return _("The bot waits while two people are playing this very position.")
    return ""


def _next_steps(game: Game, opponent: Player) -> Context:
    """What the result card may offer. static/js/game/onward.js picks one when the game is over."""
    levels = () if game.terms.set_up else LEVELS_OF[game.rules_key]
    clock = str(game.time_control)
    return {
        "stronger": dict(pairwise(levels)).get(opponent.bot_level),
        "gentler": dict(pairwise(reversed(levels))).get(opponent.bot_level),
        "blocked": not opponent.is_bot and either_blocks(*game.player_ids),
        "clock": clock if clock in TIME_CONTROLS else NO_CLOCK,
    }


def _challenge(game: Game, seat: Seat) -> Context:
    return {"mine": seat == game.challenger, "opponent": game.player_at(other(seat))}


def _invitation(request: HttpRequest, game: Game) -> Context:
    link = shared_link(request, game.get_absolute_url())
    return {
        "hosting": request.user.pk == game.player0_id,
        "game_off": game.rules_key in host().games_off,
        **to_share(link),
    }

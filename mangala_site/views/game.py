"""A game's page: an invitation or a challenge before it starts, then the game, then its replay."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.models import Game
from games.rules.frames import frames_of
from games.rules.mangala import MANGALA
from games.rules.protocol import Seat, other
from games.state import game_state
from live.wire import epoch_ms
from mangala_site.errors import refusal_page
from players.models import Block
from series.feeds import page_data
from tutorial import device
from tutorial.views import rules_context

Context = dict[str, Any]


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_players(), pk=game_id)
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
        page, context = f"boards/{game.slug}.html", _table(request, game, seat)
    elif game.challenger is not None:
        if seat is None:
            return refusal_page(request, "others_challenge")
        page, context = "leisure/challenge.html", _challenge(game, seat)
    elif game.status != Game.Status.WAITING:
        return refusal_page(request, "invitation_closed")
    elif request.user.pk and Block.objects.between(request.user.pk, game.player0_id).exists():
        return refusal_page(request, "cannot_meet")
    else:
        page, context = "games/invitation.html", _invitation(request, game)
    context |= {"game": game, "seat": seat, "page": page, **(extra or {})}
    response = render(request, within or page, context)
    if game.started_at and seat is not None and game.rules is MANGALA:
        device.switch_on(response, "welcomed")
    return response


def _table(request: HttpRequest, game: Game, seat: Seat | None) -> Context:
    state = game_state(game)
    return {
        "data": {"state": state, "seat": seat, "now": epoch_ms(timezone.now())},
        # Called only by the templates of boards that have no rules in the browser.
        "frames": lambda: frames_of(game.rules, state["starter"], game.moves),
        "series": page_data(game, request.user.pk),
        "with_hints": seat is not None and game.kind == Game.Kind.BOT,
        **rules_context(),
    }


def _challenge(game: Game, seat: Seat) -> Context:
    return {"mine": seat == game.challenger, "opponent": game.player_at(other(seat))}


def _invitation(request: HttpRequest, game: Game) -> Context:
    link = request.build_absolute_uri(game.get_absolute_url())
    code = segno.make(link, error="m", micro=False)
    return {
        "hosting": request.user.pk == game.player0_id,
        "link": link,
        "local_only": urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
        "qr_code": code.svg_inline(omitsize=True, dark="#2a1a10", light="#fffdf8", border=3),
    }

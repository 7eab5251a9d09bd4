"""A game's page: an invitation before it starts, then the game, then its replay."""

from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.models import Game
from games.state import game_state
from live.wire import epoch_ms
from mangala_site.errors import refusal_page
from players.models import Block
from series.feeds import page_data
from tutorial import device
from tutorial.views import rules_context


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_players(), pk=game_id)
    if game.player1 is None:
        return _invitation(request, game)
    seat = game.seat_of(request.user.pk)
    data = {"state": game_state(game), "seat": seat, "now": epoch_ms(timezone.now())}
    context = {
        "game": game,
        "seat": seat,
        "data": data,
        "series": page_data(game, request.user.pk),
        "with_hints": seat is not None and game.kind == Game.Kind.BOT,
        **rules_context(),
    }
    response = render(request, "pages/game.html", context)
    if seat is not None:
        device.switch_on(response, "welcomed")
    return response


def _invitation(request: HttpRequest, game: Game) -> HttpResponse:
    if game.status != Game.Status.WAITING:
        return refusal_page(request, "invitation_closed")
    if request.user.pk and Block.objects.between(request.user.pk, game.player0_id).exists():
        return refusal_page(request, "cannot_meet")
    link = request.build_absolute_uri(game.get_absolute_url())
    code = segno.make(link, error="m", micro=False)
    context = {
        "game": game,
        "hosting": request.user.pk == game.player0_id,
        "link": link,
        "local_only": urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
        "qr_code": code.svg_inline(omitsize=True, dark="#2a1a10", light="#fffdf8", border=3),
    }
    return render(request, "games/invitation.html", context)

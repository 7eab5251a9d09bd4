"""Pictures that are drawn on request."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.rules.chess.pieces import sprite
from players.icons import icon_of

_kept_for_a_week = cache_control(public=True, max_age=7 * 24 * 60 * 60)


@require_safe
@_kept_for_a_week
def player_icon(request: HttpRequest, player_id: int) -> HttpResponse:
    return HttpResponse(icon_of(player_id), content_type="image/svg+xml")


@require_safe
@_kept_for_a_week
def chess_pieces(request: HttpRequest) -> HttpResponse:
    return HttpResponse(sprite(), content_type="image/svg+xml")

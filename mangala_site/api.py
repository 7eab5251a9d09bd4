"""The HTTP routes of the public API, which docs/protocol.md describes.

Those that change anything are the pages' own views, with their answers turned into JSON.
"""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, re_path, resolve
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.tokens import bearer_of
from games.models import GAME_ID_PATTERN, Game
from games.state import game_state
from history.pages import record_against
from leisure import people
from leisure import views as leisure
from leisure.forms import NameSearch
from leisure.models import Item
from live.refusals import RefusedError
from live.wire import Message
from players.feeds import ME
from players.guests import existing_member
from players.models import Player
from series import views as series

STATUSES = {
    "bad_choice": 400,
    "bad_token": 401,
    "banned": 403,
    "not_a_player": 403,
    "not_found": 404,
    "unknown_game": 404,
    "wrong_method": 405,
    "too_fast": 429,
}


def me(request: HttpRequest) -> Message:
    key = str(request.user.pk)
    return ME.load([key])[key]


def players(request: HttpRequest) -> Message:
    form = NameSearch(request.GET)
    if not form.is_valid():
        raise RefusedError("bad_choice")
    name, my_id = form.cleaned_data["name"], request.user.pk
    found = people.members_named(name, my_id) if name else people.recent_opponents(my_id)
    return {"players": [{**each.view(), "online": each.online} for each in found]}


def player(request: HttpRequest, player_id: str) -> Message:
    viewer, other = existing_member(request), get_object_or_404(Player, pk=player_id)
    record = record_against(viewer.pk, other.pk)
    return {
        "player": other.view(),
        "record": {"won": record.won, "drawn": record.drawn, "lost": record.lost},
        "game": _game_led_to(leisure.games_with(request, player_id)),
        "waiting": Item.objects.waiting().filter(player=viewer, opponent=other).exists(),
    }


def new_game(request: HttpRequest) -> Message:
    if "with" not in request.GET:
        raise RefusedError("bad_choice")
    return _game_made_by(leisure.new_game(request))


def rematch(request: HttpRequest, game_id: str) -> Message:
    return _game_made_by(series.rematch(request, game_id))


def _game_led_to(response: HttpResponse) -> str | None:
    address = response.get("Location")
    return resolve(urlsplit(address).path).kwargs.get("game_id") if address else None


def _game_made_by(response: HttpResponse) -> Message:
    game_id = _game_led_to(response)
    if game_id is None:
        raise RefusedError(response.get("Mangala-Refusal", "bad_choice"))
    return game_state(Game.objects.with_players().get(pk=game_id))


def _refusal(code: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse(
        {"type": "refused", "code": code},
        status=STATUSES.get(code, 409),
        headers={"Mangala-Refusal": code, **(headers or {})},
    )


def _route(method: str, pattern: str, answer: Callable[..., Message]) -> URLPattern:
    """Only here does a token count over HTTP. A cookie doesn't, so no request can be forged."""

    @csrf_exempt
    @never_cache
    def view(request: HttpRequest, **parts: str) -> HttpResponse:
        authorization = request.headers.get("Authorization", "")
        member = bearer_of(authorization=authorization, now=timezone.now())
        if member is None:
            return _refusal("bad_token", {"WWW-Authenticate": "Bearer"})
        if request.method != method:
            return _refusal("wrong_method", {"Allow": method})
        request.user = member
        try:
            return JsonResponse(answer(request, **parts))
        except RefusedError as refusal:
            return _refusal(refusal.code)
        except Http404:
            return _refusal("not_found")

    return re_path(f"^api/v1/{pattern}$", view)


urlpatterns = [
    _route("GET", "me/", me),
    _route("GET", "players/", players),
    _route("GET", "player/(?P<player_id>[0-9]{1,15})/", player),
    _route("POST", "games/new/", new_game),
    _route("POST", f"game/(?P<game_id>{GAME_ID_PATTERN})/rematch/", rematch),
]

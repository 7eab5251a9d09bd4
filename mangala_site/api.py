"""The HTTP routes of the public API, which docs/protocol.md describes."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.tokens import bearer_of
from bots.actions import start_bot_game
from bots.tools import has_engine
from games import uptime
from games.actions import limit_new_games
from games.clock import chosen_control
from games.state import game_state
from games.titles import offered_titles
from history.ladder import ladders_of
from history.pages import record_against
from leisure import people
from leisure import views as leisure
from leisure.forms import GameChoice, NameSearch
from leisure.models import ListedGame
from live.refusals import Refusal, RefusedError
from live.wire import Message
from mangala_site import choices
from mesh import views as mesh
from mesh.forms import AddressForm
from players.feeds import ME
from players.guests import existing_member
from players.models import Player
from ratings import reading as ratings
from series import views as series

LONGEST_SEARCH = 40
STATUSES = {
    Refusal.BAD_ADDRESS: 400,
    Refusal.BAD_CHOICE: 400,
    Refusal.BAD_NAME: 400,
    Refusal.BAD_TOKEN: 401,
    Refusal.BANNED: 403,
    Refusal.NOT_A_PLAYER: 403,
    Refusal.NOT_FOUND: 404,
    Refusal.UNKNOWN_GAME: 404,
    Refusal.UNKNOWN_CODE: 404,
    Refusal.WRONG_METHOD: 405,
    Refusal.TOURNAMENT_CLOSED: 410,
    Refusal.MANY_CODES_HERE: 429,
    Refusal.TOO_FAST: 429,
}


def me(request: HttpRequest) -> Message:
    key = str(request.user.pk)
    return ME.load([key])[key] | {"ratings": _ratings(existing_member(request), request)}


def _ratings(of: Player, request: HttpRequest) -> Message:
    return ratings.for_programs(of, request.user.pk, timezone.now())


def players(request: HttpRequest) -> Message:
    form = NameSearch(request.GET)
    if not form.is_valid() or len(form.cleaned_data["name"]) > LONGEST_SEARCH:
        raise RefusedError(Refusal.BAD_CHOICE)
    name, my_id = form.cleaned_data["name"], request.user.pk
    found = people.members_named(name, my_id) if name else people.recent_opponents(my_id)
    opponents = people.opponents_named(name, my_id) if name else []
    return {"players": _listed(found), "opponents": _listed(opponents)}


def _listed(found: list[Player]) -> list[Message]:
    return [{**each.view(), "online": each.online} for each in found]


def mesh_player(request: HttpRequest) -> Message:
    return {"player": mesh.opponent_at(request, AddressForm(request.POST)).view()}


def player(request: HttpRequest, player_id: int) -> Message:
    viewer, other = existing_member(request), get_object_or_404(Player, pk=player_id)
    record = record_against(viewer.pk, other.pk)
    return {
        "player": other.view(),
        "record": {"won": record.won, "drawn": record.drawn, "lost": record.lost},
        "ratings": _ratings(other, request),
        "game": ListedGame.objects.game_between(viewer.pk, other.pk),
        "waiting": ListedGame.objects.waiting().filter(player=viewer, opponent=other).exists(),
    }


def new_game(request: HttpRequest) -> Message:
    if "with" not in request.GET:
        raise RefusedError(Refusal.BAD_CHOICE)
    opponent = leisure.opponent_meant(request, request.GET["with"])
    form = GameChoice(request.POST, opponent=opponent, rules=None)
    if not form.is_valid():
        raise RefusedError(Refusal.BAD_CHOICE)
    return game_state(leisure.send_challenge(request, opponent, **form.cleaned_data))


def bots(request: HttpRequest) -> Message:
    found = ladders_of(existing_member(request))
    playable = [found[key] for key in offered_titles() if has_engine(key)]
    return {
        "bots": [
            {"rules": rung.rules_key, "level": rung.bot.level, "beaten": rung.climbed}
            for ladder in playable
            for rung in ladder.rungs
        ]
    }


def bot_game(request: HttpRequest) -> Message:
    member, control = existing_member(request), chosen_control(choices.posted_clock(request))
    rules_key, level = choices.posted_rules(request), choices.posted_level(request)
    sets, now = choices.posted_sets(request), uptime.now()
    limit_new_games(member.pk)
    game = start_bot_game(
        player=member, level=level, time_control=control, sets=sets, rules_key=rules_key, now=now
    )
    return game_state(game)


def rematch(request: HttpRequest, game_id: str) -> Message:
    return game_state(series.send_rematch(request, game_id))


def _refusal(code: Refusal, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse(
        {"type": "refused", "code": code},
        status=STATUSES.get(code, 409),
        headers={"Mangala-Refusal": code, **(headers or {})},
    )


def route(method: str, answer: Callable[..., Message]) -> Callable[..., HttpResponse]:
    """Only here does a token count over HTTP. A cookie doesn't, so no request can be forged."""

    @csrf_exempt
    @never_cache
    def view(request: HttpRequest, **parts: object) -> HttpResponse:
        authorization = request.headers.get("Authorization", "")
        member = bearer_of(authorization=authorization, now=timezone.now())
        if member is None:
            return _refusal(Refusal.BAD_TOKEN, {"WWW-Authenticate": "Bearer"})
        if request.method != method:
            return _refusal(Refusal.WRONG_METHOD, {"Allow": method})
        request.user = member
        try:
            return JsonResponse(answer(request, **parts))
        except RefusedError as refusal:
            return _refusal(refusal.code)
        except Http404:
            return _refusal(Refusal.NOT_FOUND)

    return view

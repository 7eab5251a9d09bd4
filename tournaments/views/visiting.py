"""What every page of an event shares."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.models import Game
from live.forms import number_in
from live.parts import layout_for
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from live.sharing import shared_link, to_share
from live.wire import Message
from players.guests import address_of, existing_member, refuse_if_banned
from players.typed_names import plain_key
from tournaments.access import Asker, Visit, visit_by, visit_of_insider
from tournaments.models import Entrant, Pairing
from tournaments.systems.records import System

T = TypeVar("T")
View = Callable[..., HttpResponse]

# A game's own address has no code in it, so this tells its page that the visitor has one.
_SEEN_COOKIE, _SEEN_FOR_S = "mangala1_event", 12 * 60 * 60


def asker_of(request: HttpRequest) -> Asker:
    return Asker(
        request.user.pk,
        address_of(request),
        request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:32],
    )


def event_view(view: View) -> View:
    """Gives the view a `Visit` in place of the address's key."""

    @wraps(view)
    def visited(request: HttpRequest, key: str, **parts: object) -> HttpResponse:
        visit = visit_by(key, asker_of(request))
        with visit.reading():
            response = view(request, visit, **parts)
        response["X-Robots-Tag"] = "noindex, nofollow"
        if visit.has_code:
            response.set_signed_cookie(
                _SEEN_COOKIE,
                visit.key,
                max_age=_SEEN_FOR_S,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return visited


def organisers_view(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, **parts: object) -> HttpResponse:
        existing_member(request)
        if not visit.organises:
            raise RefusedError(Refusal.NOT_AN_ORGANISER)
        refuse_if_banned(request)
        return view(request, visit, **parts)

    return event_view(checked)


def show(request: HttpRequest, visit: Visit, name: str, /, **context: Any) -> HttpResponse:
    """A page that keeps itself up to date asks again for its live part alone."""
    join_link = shared_link(request, reverse("join_tournament", args=[visit.key]))
    context |= {
        "layout": layout_for(request, "tournaments/whole.html"),
        "visit": visit,
        "tournament": visit.tournament,
        "sheet": visit.sheet,
        "joining": lambda: to_share(join_link),
        "tab": name,
        "verb_url": lambda verb: reverse("organise", args=[visit.key, verb]),
    }
    return render(request, f"tournaments/{name}.html", context)


def page_of(request: HttpRequest, rows: Sequence[T], size: int) -> "Page[T]":
    return Paginator(rows, size).get_page(number_in(request, "page"))


def matching(
    request: HttpRequest, rows: list[T], entrants_of: Callable[[T], list[Entrant]]
) -> list[T]:
    """Those whose name or school has what was typed into the page's search box."""
    if not (key := plain_key(request.GET.get("find", "")[:100])):
        return rows
    return [row for row in rows if any(key in each.search_key for each in entrants_of(row))]


def boards_matching(request: HttpRequest, pairings: list[Pairing]) -> list[Pairing]:
    if number := number_in(request, "find"):
        return [each for each in pairings if each.number == number]
    return matching(request, pairings, lambda each: each.entrants)


@prepared
def _board_of(game_id: str) -> Iterable[Pairing]:
    boards = Pairing.objects.filter(game__in_series__series__games=game_id)
    return boards.select_related("round__tournament")


def place_in_event(request: HttpRequest, game: Game) -> Message | None:
    """For a game's page, if its visitor may know which event it belongs to."""
    if (pairing := next(iter(_board_of(game.pk)), None)) is None:
        return None
    tournament = pairing.round.tournament
    visit: Visit | None = Visit(tournament, request.user.pk, has_code=True)
    if request.get_signed_cookie(_SEEN_COOKIE, "", max_age=_SEEN_FOR_S) != tournament.code:
        visit = visit_of_insider(tournament, request.user.pk)
    if visit is None or tournament.closed:
        return None
    with visit.reading():
        names = [str(visit.sheet.by_id.get(pk or 0, "")) for pk in (pairing.a_id, pairing.b_id)]
    return {
        "url": reverse("tournament", args=[visit.key]),
        "name": tournament.name,
        "round": pairing.round.number,
        "board": pairing.number,
        "names": names,
        "knockout": tournament.system is System.KNOCKOUT,
    }

"""The pages for things that went wrong."""

from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from leisure.forms import REFUSALS
from players.models import FOR_GOOD, Player


def _page(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    return render(request, "pages/problem.html", {"title": title, "text": text}, status=status)


def refusal_page(request: HttpRequest, code: str) -> HttpResponse:
    if code == "sign_in_first":
        return redirect_to_login(_page_of(request), "sign_in")
    pages = {
        "too_fast": (429, _("Not so fast"), _("Wait a minute, then try again.")),
        "bad_choice": (
            400,
            _("That choice isn't available"),
            _("Pick a clock and a level on the home page."),
        ),
        "invitation_closed": (
            410,
            _("This invitation has ended"),
            _("It was cancelled, or nobody joined within a day. Ask for a new link."),
        ),
        "bad_filter": (400, _("That choice isn't available"), _("Go back and try again.")),
        "cannot_meet": (403, _("You can't join this game"), _("Start a new game instead.")),
        "playing_live": (
            403,
            _("You are already in a game"),
            _("Perfect doesn't play you while you are playing against a person."),
        ),
        "not_your_opponent": (
            403,
            _("You can't report this game"),
            _("You can report a person that you have played, from that game."),
        ),
        "too_many_reports": (
            429,
            _("Not so fast"),
            _("You have sent several reports. Wait an hour before the next."),
        ),
        "others_challenge": (
            403,
            _("This game hasn't started"),
            _("It is a challenge between two other players. If it is yours, sign in first."),
        ),
        "challenger_offline": (
            409,
            _("Your friend is offline"),
            _("It starts at once, so you must both be online."),
        ),
        "host_busy": (
            409,
            _("Your friend is in another game"),
            _("Open the link again when they have finished."),
        ),
    }
    fallback = (409, _("That didn't work"), str(REFUSALS.get(code, _("Go back and try again."))))
    response = _page(request, *pages.get(code, fallback))
    response["Mangala-Refusal"] = code
    return response


def _page_of(request: HttpRequest) -> str:
    """A form may be sent to an address that has no page to come back to."""
    if request.method != "POST":
        return request.path
    referer = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(referer, allowed_hosts=request.get_host())
    return urlsplit(referer).path if ours else "/"


def ban_page(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"banned": player, "for_good": player.banned_until == FOR_GOOD}
    response = render(request, "pages/banned.html", context, status=403)
    response["Mangala-Refusal"] = "banned"
    return response


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, _("That didn't work"), _("You don't have permission for this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("There is no page or game at this address. Check the link, or start a new game.")
    return _page(request, 404, _("This pit is empty"), text)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("Go back, reload the page and try again. The site needs cookies to keep your seat.")
    return _page(request, 403, _("That didn't work"), text)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _bare_page(400, _("That didn't work"), _("Go back and try again."))


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("Your games are safe. Try again in a moment.")
    return _bare_page(500, _("Something went wrong on our side"), text)


def _bare_page(status: int, title: str, text: str) -> HttpResponse:
    """Rendered without the request, whose session or database may be what failed."""
    page = render_to_string("pages/problem.html", {"title": title, "text": text})
    return HttpResponse(page, status=status)

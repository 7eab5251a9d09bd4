"""The pages for things that went wrong."""

from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hosting.current import host_if_held
from live.refusals import Refusal
from mangala_site.links import meant_address
from players.models import FOR_GOOD, Player


def _page(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    return render(request, "pages/problem.html", {"title": title, "text": text}, status=status)


TITLES = {
    **dict.fromkeys(
        (Refusal.SIGN_UP_OFF, Refusal.STRANGERS_OFF, Refusal.GAME_OFF, Refusal.LISTS_OFF),
        gettext_lazy("Not on this site"),
    ),
    Refusal.UNKNOWN_CODE: gettext_lazy("That code doesn't work"),
    Refusal.ROUND_RUNNING: gettext_lazy("Your round is running"),
    Refusal.CLASS_ONLY: gettext_lazy("Only in class"),
    Refusal.TOO_FAST: gettext_lazy("Not so fast"),
    Refusal.MANY_GUESTS_HERE: gettext_lazy("Your network is crowded"),
    Refusal.INVITATION_CLOSED: gettext_lazy("This invitation has ended"),
    Refusal.PLAYING_LIVE: gettext_lazy("You are already in a game"),
    Refusal.NOT_YOUR_OPPONENT: gettext_lazy("You can't report this game"),
    Refusal.OTHERS_CHALLENGE: gettext_lazy("This game hasn't started"),
    Refusal.CHALLENGER_OFFLINE: gettext_lazy("Your friend is offline"),
    Refusal.HOST_BUSY: gettext_lazy("Your friend is in another game"),
}


def refusal_page(request: HttpRequest, code: Refusal) -> HttpResponse:
    if code == Refusal.SIGN_IN_FIRST:
        return redirect_to_login(_page_of(request), "sign_in")
    usual = (code.status, str(TITLES.get(code, _("That didn't work"))), code.text)
    with_advice = {
        Refusal.BAD_CHOICE: (400, code.text, _("Pick a clock and a level on the home page.")),
        Refusal.BAD_FILTER: (400, code.text, _("Go back and try again.")),
        Refusal.CANNOT_MEET: (403, _("You can't join this game"), _("Start a new game instead.")),
    }
    response = _page(request, *with_advice.get(code, usual))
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
    response["Mangala-Refusal"] = Refusal.BANNED
    return response


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, _("That didn't work"), _("You don't have permission for this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if meant := meant_address(request):
        return HttpResponseRedirect(meant)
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
    context = {"title": title, "text": text, "host": host_if_held()}
    return HttpResponse(render_to_string("pages/problem.html", context), status=status)

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from classes.activity import note_page
from players.guests import current_player
from tutorial.device import PREFIX

# It tells scripts, offline too, whose lessons and unsent moves to keep (static/js/site/storage.js).
PUPIL_COOKIE = f"{PREFIX}pupil"
# The hints' switch, and the tournament last seen. Sound and language belong to the tablet.
_THE_LAST_CHILDS = (f"{PREFIX}hints", f"{PREFIX}event")


def follow_pupil(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Keeps a device's cookies in line with who is at it, and notes where a pupil is."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.status_code == 302 or "text/html" in response.get("Content-Type", "")
        # After a failure, the session may be what can't be read.
        if not is_page or response.status_code >= 500 or not request.session.accessed:
            return response
        player = current_player(request)
        pupil_id = str(player.pk) if player and player.is_pupil else None
        if request.COOKIES.get(PUPIL_COOKIE) != pupil_id:
            for name in (
                PUPIL_COOKIE,
                *(each for each in _THE_LAST_CHILDS if each in request.COOKIES),
            ):
                response.delete_cookie(name, samesite="Lax")
            if pupil_id:
                del response.cookies[PUPIL_COOKIE]
                lifetime_s = request.session.get_expiry_age()
                response.set_cookie(PUPIL_COOKIE, pupil_id, lifetime_s, samesite="Lax")
        opened = response.status_code == 200 and request.headers.get("Mangala-Part") is None
        if pupil_id and opened and request.resolver_match:
            note_page(int(pupil_id), request.resolver_match.url_name or "")
        return response

    return respond

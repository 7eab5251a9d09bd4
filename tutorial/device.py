"""What the tutorial remembers about a device.

These are cookies, so that the server leaves the banner out instead of a script hiding it, and so
that they outlast damaged browser storage. static/js/site/storage.js reads and writes them too.
"""

from typing import Literal

from django.http import HttpRequest, HttpResponseBase

PREFIX = "mangala1_"
# The longest that browsers keep a cookie.
LIFETIME_S = 400 * 24 * 60 * 60


def is_newcomer(request: HttpRequest) -> bool:
    return f"{PREFIX}welcomed" not in request.COOKIES


def switch_on(response: HttpResponseBase, name: Literal["welcomed", "hints"]) -> None:
    response.set_cookie(PREFIX + name, "1", max_age=LIFETIME_S, samesite="Lax")

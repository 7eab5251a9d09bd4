import base64
import hashlib
import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from hosting.current import host_if_held
from live.outages import is_outage
from live.refusals import RefusedError
from mangala_site.errors import ban_page, refusal_page, server_error
from mangala_site.tags import INLINE_SCRIPTS
from players.actions import BannedError

logger = logging.getLogger(__name__)

_HASHES = " ".join(
    f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
    for script in INLINE_SCRIPTS
)
POLICY = (
    # Older Firefoxes judge an icon's <use> by the default alone, so the rest is refused by name.
    "default-src 'self'; object-src 'none'; frame-src 'none'; font-src 'none'; media-src 'none'; "
    f"script-src 'self' {_HASHES}; "
    "style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; connect-src 'self' {socket}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class _Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class SiteHeaders(_Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Older Safari does not count a socket to the same host as 'self'.
        host = request.get_host()
        socket = "" if host.startswith("[") else f"ws://{host} wss://{host}"
        response = self.get_response(request)
        response["Content-Security-Policy"] = POLICY.format(socket=socket)
        # The service worker replaces what it has kept when this changes.
        language = response.get("Content-Language")
        response["Mangala-Edition"] = f"{settings.RELEASE}-{host_if_held().stamp}-{language}"
        if "Cache-Control" not in response:
            # Back shows a stored page without asking. A form's answer can't be asked for again.
            keeping = "no_cache" if request.method == "POST" else "no_store"
            patch_cache_control(response, private=True, **{keeping: True})
        return response


class RefusalPages(_Middleware):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, BannedError):
            return ban_page(request, error.player)
        if is_outage(error):
            logger.error("A page is unavailable", exc_info=error)
            response = server_error(request)
            response.status_code, response["Retry-After"] = 503, "5"
            return response
        return refusal_page(request, error.code) if isinstance(error, RefusedError) else None

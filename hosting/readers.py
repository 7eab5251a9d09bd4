"""A request is answered in its reader's language and time zone, or else in the site's."""

from contextlib import suppress
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import timezone, translation
from django.utils.translation.trans_real import parse_accept_lang_header

from hosting.current import host
from hosting.models import SiteSettings


@cache
def known_zones() -> set[str]:
    """Some systems list these two, which name no place."""
    return available_timezones() - {"localtime", "Factory"}


class ReaderLocale(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        site = host()
        request.LANGUAGE_CODE = _language_of(request, site)
        translation.activate(request.LANGUAGE_CODE)
        # static/js/site/dates.js leaves this cookie.
        zone = request.COOKIES.get("mangala1_zone", "")
        timezone.activate(ZoneInfo(zone) if zone in known_zones() else site.zone)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        timezone.deactivate()
        return super().process_response(request, response)


def _language_of(request: HttpRequest, site: SiteSettings) -> str:
    wanted = [request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")]
    if site.browser_language:
        accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
        wanted += [code for code, _weight in accepted]
    for code in wanted:
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return site.language

"""Routes for browsers and machines rather than people."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily

from games.models import Game
from mangala_site.health import CHECKS, problems
from mangala_site.serving.figures import ProcessFigures
from players.models import Player


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    names = request.GET.getlist("only") or list(CHECKS)
    if not CHECKS.keys() >= set(names):
        text = f"only= takes {', '.join(CHECKS)}\n"
        return HttpResponse(text, content_type="text/plain", status=400)
    found = problems(names)
    text = "\n".join(found.values() or ["ok"]) + "\n"
    return HttpResponse(text, content_type="text/plain", status=503 if found else 200)


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        raise Http404
    text = generate_latest(ProcessFigures()) + generate_latest(_SiteFacts())
    return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _SiteFacts:
    def collect(self) -> Iterator[Metric]:
        found = problems(CHECKS)
        healthy = GaugeMetricFamily("mangala_healthy", "As /healthz has it", labels=["check"])
        for name in CHECKS:
            healthy.add_metric([name], name not in found)
        yield healthy
        if "database" in found:
            return
        with suppress(DatabaseError):
            games, people = Game.objects.active(), Player.objects.filter(online=True)
            yield GaugeMetricFamily("mangala_live_games", "On the whole site", games.count())
            yield GaugeMetricFamily("mangala_players_online", "On the whole site", people.count())


@require_safe
def catalogue(request: HttpRequest, release: str, language: str) -> HttpResponseBase:
    """The scripts' translations, which pages of earlier releases ask for separately."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        response = JavaScriptCatalog.as_view(packages=["mangala_site"])(request)
    if release == settings.RELEASE:
        patch_cache_control(response, public=True, max_age=365 * 24 * 60 * 60, immutable=True)
    return response

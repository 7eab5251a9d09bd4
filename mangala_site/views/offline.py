"""Installing the site, what its service worker keeps, and the pages that need no network."""

import gzip

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.offline import OFFLINE_LEVELS, skills_by_level
from hosting.current import host
from mangala_site.offline.pack import compressed_pack
from mangala_site.offline.puzzles import kept_puzzles
from players.models import BotProfile
from puzzles.words import FOR_SCRIPTS, THEMES
from tutorial.lessons import LESSONS, RULE_LESSONS
from tutorial.views import rules_context


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static address: a worker controls only what lies below its own."""
    source = (settings.ASSET_DIR / "static" / "worker" / "worker.js").read_bytes()
    return HttpResponse(source, content_type="text/javascript")


@require_safe
def kept_files(request: HttpRequest) -> HttpResponse:
    pack = compressed_pack()
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(pack), content_type="application/json")
    return HttpResponse(pack, content_type="application/json", headers={"Content-Encoding": "gzip"})


def _bots() -> list[BotProfile]:
    profiles = BotProfile.objects.in_bulk()
    return [profiles[level] for level in OFFLINE_LEVELS]


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    puzzles = kept_puzzles()
    data = {
        "lessons": [each.topic.slug for each in LESSONS],
        "puzzles": [each.id for each in puzzles],
        "words": {"done": _("%(done)s of %(total)s done")},
    }
    context = {
        "bots": _bots(),
        "puzzle": puzzles[0],
        "lesson": RULE_LESSONS[2].steps[0],
        "data": data,
    }
    return render(request, "offline/home.html", context)


@require_safe
def offline_puzzles(request: HttpRequest) -> HttpResponse:
    """A puzzle has the answer to every wrong move, so the page needs no solver."""
    puzzles = [
        each.view() | {"rating": each.rating, "themes": each.themes} for each in kept_puzzles()
    ]
    themes = {key: theme.name for key, theme in THEMES.items()}
    data = {"puzzles": puzzles, "themes": themes, "words": FOR_SCRIPTS}
    return render(request, "offline/puzzles.html", {"data": data})


@require_safe
def offline_bot(request: HttpRequest) -> HttpResponse:
    context = {"skills": [*skills_by_level().items()], **rules_context()}
    return render(request, "offline/bot.html", context)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "id": "/",
        "name": host().name,
        "description": _("Mangala, the Turkish game of 48 stones. No sign-up needed."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6eedd",
        "theme_color": "#f6eedd",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")

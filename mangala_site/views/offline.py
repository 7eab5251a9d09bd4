"""Installing the site, and what its service worker keeps."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from hosting.current import host
from mangala_site.tags import catalogue_url, modules_of

# Each is the name of a route, and of its script.
KEPT_PAGES = ("learn", "rules", "offline")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static address: a worker controls only what lies below its own."""
    source = (settings.ASSET_DIR / "static" / "worker" / "worker.js").read_bytes()
    return HttpResponse(source, content_type="text/javascript")


@require_safe
def kept_files(request: HttpRequest) -> HttpResponse:
    root = settings.ASSET_DIR / "static"
    names = {module for page in KEPT_PAGES for module in modules_of(f"js/pages/{page}.js")}
    for pattern in ("css/*/*.css", "img/*.svg", "older/stand_ins.*"):
        names.update(path.relative_to(root).as_posix() for path in root.glob(pattern))
    return JsonResponse(
        {
            "language": get_language(),
            "pages": [reverse(page) for page in KEPT_PAGES],
            "files": [catalogue_url(), *sorted({host().logo_url, *map(static, names)})],
        }
    )


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/offline.html")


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

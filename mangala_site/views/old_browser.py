from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    """In every language, the visitor's first: the page has no way to change it."""
    codes = sorted(dict(settings.LANGUAGES), key=lambda code: code != get_language())
    return render(request, "pages/old_browser.html", {"languages": codes})

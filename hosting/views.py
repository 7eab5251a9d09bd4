from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from hosting.current import host
from hosting.logos import MEDIA_TYPES
from hosting.models import SiteSettings
from hosting.sections import sections_of
from hosting.texts import standard_text


@require_safe
def text_page(request: HttpRequest, page: str) -> HttpResponse:
    text = getattr(host(), page) or standard_text(page)
    title = SiteSettings._meta.get_field(page).verbose_name  # type: ignore[union-attr]
    return render(request, "site/text.html", {"title": title, "sections": sections_of(text)})


@require_safe
def logo(request: HttpRequest, stem: str, extension: str) -> HttpResponse:
    named = SiteSettings.objects.filter(logo_name=f"{stem}.{extension}")
    picture = named.values_list("logo", flat=True).first()
    if picture is None:
        raise Http404
    response = HttpResponse(bytes(picture), content_type=MEDIA_TYPES[extension])
    patch_cache_control(response, public=True, max_age=365 * 24 * 60 * 60, immutable=True)
    return response

"""Template tags that every template has."""

import re
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from players.models import Player

register = template.Library()
register.filter("shown_name", Player.shown_name)

_IMPORT = re.compile(r'^(?:import|export|\}) ?[^;"]*"(\.[^"]+)";$', re.MULTILINE)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def catalogue_url() -> str:
    return reverse("catalogue", args=[settings.RELEASE, get_language()])


@register.simple_tag
def page_script(name: str) -> SafeString:
    """Loads a page's module, and names its imports so that they arrive in one round trip."""
    entry, *imports = modules_of(f"js/pages/{name}.js")
    links = format_html_join("", '<link rel="modulepreload" href="{}">', zip(map(static, imports)))
    return format_html('{}<script type="module" src="{}"></script>', links, static(entry))


@cache
def modules_of(entry: str) -> list[str]:
    root = settings.ASSET_DIR / "static"
    found = [root / entry]
    for module in found:
        for relative in _IMPORT.findall(module.read_text(encoding="utf-8")):
            if (imported := (module.parent / relative).resolve()) not in found:
                found.append(imported)
    return [module.relative_to(root).as_posix() for module in found]

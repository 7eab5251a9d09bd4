"""Template tags that every template has."""

import re
from datetime import datetime
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import localtime
from django.utils.translation import get_language, get_supported_language_variant

from games.titles import TITLES
from live.sharing import shared_host
from mangala_site.assets.scripts import SHARED, script_name
from mangala_site.assets.styles import stylesheet_name
from players.models import BOTS_FIRST_GAME, Player

register = template.Library()
register.filter("shown_name", Player.shown_name)
register.filter(shared_host)

INLINE_SCRIPTS = [
    re.sub(r"(?m)^ *(//.*\n)?", "", path.read_text(encoding="utf-8"))
    for path in (settings.ASSET_DIR / f"static/inline/{name}.js" for name in ("floor", "retry"))
]


@register.filter
def local_date(moment: datetime, shape: str = "day") -> SafeString:
    """On a first visit, static/js/site/dates.js has to correct the time zone."""
    text = date_format(localtime(moment), {"day": "j M Y", "month": "F Y"}[shape])
    stamp = moment.isoformat(timespec="minutes")
    return format_html('<time datetime="{}" data-shape="{}">{}</time>', stamp, shape, text)


@register.filter
def bots_other_game(player: Player) -> str:
    """Empty for a person, and for a bot of the ladder."""
    other = player.is_bot and player.bot_rules != BOTS_FIRST_GAME
    return str(TITLES[player.bot_rules]) if other else ""


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
@cache
def face(name: str) -> SafeString:
    """A bot's, by its level, or one of the stones on the home page."""
    return format_html('<img class="face" src="{}" alt="">', static(f"img/faces/{name}.svg"))


@register.simple_tag
@cache
def styles(*names: str) -> SafeString:
    """The names must be written out in the tag, since `serve` reads them from the templates."""
    return format_html('<link rel="stylesheet" href="{}">', static(stylesheet_name(names)))


@register.simple_tag
def page_script(name: str) -> SafeString:
    return _script_tags(
        name, get_supported_language_variant(get_language() or settings.LANGUAGE_CODE)
    )


@cache
def _script_tags(name: str, language: str) -> SafeString:
    """Both files arrive in one round trip, and static/inline/retry.js watches their links."""
    shared, own = (static(script_name(each, language)) for each in (SHARED, f"js/pages/{name}.js"))
    links = format_html_join("", '<link rel="modulepreload" href="{}">', [[shared], [own]])
    return format_html('{}<script type="module" src="{}"></script>', links, own)


@register.simple_tag
@cache
def inline_scripts() -> SafeString:
    return format_html(
        '<script data-stand-ins="{}">{}</script><script>{}</script>',
        static("older/stand_ins.js"),
        *map(mark_safe, INLINE_SCRIPTS),
    )

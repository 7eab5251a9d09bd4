"""What the pages of an event word or link in the same way."""

from __future__ import annotations

from typing import Any

from django import template
from django.core.paginator import Page
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from series.scoring import points_text
from tournaments import words
from tournaments.models import Pairing
from tournaments.sheet import Sheet
from tournaments.systems import knockout
from tournaments.systems.fide import TieBreak
from tournaments.systems.records import System

LONGEST_ON_ONE_LINE = 14

register = template.Library()
register.filter("points", points_text)


@register.simple_tag(takes_context=True)
def link(context: template.Context, route: str, *parts: object) -> str:
    """By the key that this visitor came with."""
    return reverse(route, args=[context["visit"].key, *parts])


@register.simple_block_tag(takes_context=True)
def verb(
    context: template.Context,
    content: str,
    name: str,
    *,
    look: str = "",
    ask: str = "",
    about: str = "",
    then: str = "",
    **fields: object,
) -> SafeString:
    """A button that runs an action. It can `ask` first, `about` whom, and `then` go elsewhere."""
    ask = f"{about}: {ask}" if about else ask
    return format_html(
        '<form class="verb" method="post" action="{}" data-ask="{}" data-then="{}">'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">{}'
        '<button class="button {}">{}</button></form>',
        *(context["verb_url"](name), ask, then, context["csrf_token"]),
        format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items()),
        *(look, content),
    )


@register.filter
def fitted(name: object) -> SafeString:
    """On the projector, a long name takes two smaller lines, so as to keep its surname."""
    long = len(str(name)) > LONGEST_ON_ONE_LINE
    return format_html('<span class="long">{}</span>' if long else "{}", name)


@register.filter
def figure(value: float | None) -> str:
    return "–" if value is None else number_format(f"{value:g}")


@register.filter
def signed(value: float) -> str:
    return f"{'+' if value > 0 else '−' if value else ''}{points_text(abs(value))}"


@register.filter
def tie_break(name: TieBreak) -> dict[str, Any]:
    return dict(zip(("name", "short", "meaning"), words.TIE_BREAKS[name], strict=True))


@register.filter
def score(pairing: Pairing) -> str:
    """Its sets where there were several, and otherwise its result."""
    if pairing.outcome is None:
        return ""
    if pairing.sets and sum(pairing.sets) > 1:
        return "–".join(map(points_text, pairing.sets))
    return words.RESULT_SIGNS[pairing.outcome]


@register.filter
def verdict(pairing: Pairing) -> str:
    return words.result_text(pairing.outcome, pairing.a, pairing.b) if pairing.outcome else ""


@register.filter
def round_name(sheet: Sheet, number: int) -> str:
    if sheet.tournament.system is System.KNOCKOUT:
        return words.knockout_round(number, knockout.rounds_for(len(sheet.entrants)) - number)
    return _("Round %(number)s") % {"number": number}


@register.filter
def nearby(page: Page[Any]) -> list[Any]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1))

"""What a messaging app shows for a link. Everyone in the chat sees it."""

from dataclasses import dataclass

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from games.models import Game
from hosting.models import SiteSettings

register = template.Library()


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    url: str
    picture: str


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context) -> Preview:
    request, site, game = context["request"], context["host"], context.get("game")
    if isinstance(game, Game):
        board, (title, description) = game.slug, _of_game(game, site)
    else:
        board, (title, description) = "mangala", _of_page(request, site)
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    picture = static(f"img/previews/{board}.jpg")
    return Preview(title, description, origin + escape_uri_path(request.path), origin + picture)


def _of_game(game: Game, site: SiteSettings) -> tuple[str, str]:
    """Names its players only where the site's own lists do."""
    named = {"game": game.title}
    if game.started_at is None:
        return _("You are invited to play %(game)s") % named, _("Open the link to take your seat.")
    description = _("Replay it, move by move.") if game.ending else _("Watch it as it is played.")
    if game.terms.listed and site.public_lists:
        return f"{game.title}: {game.player0} – {game.player1}", description
    return _("A game of %(game)s") % named, description


def _of_page(request: HttpRequest, site: SiteSettings) -> tuple[str, str]:
    route = request.resolver_match and request.resolver_match.url_name
    if route == "learn":
        return _("Learn Mangala in 3 minutes"), _("Six short lessons that you play yourself.")
    title = _("The rules of Mangala") if route == "rules" else site.name
    return title, _("Mangala, the Turkish game of 48 stones. No sign-up needed.")

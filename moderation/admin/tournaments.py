from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from moderation.admin.reading import links_to
from moderation.admin.verbs import Verb, VerbAdmin, VerbForm, why_field
from moderation.site import site
from tournaments.actions.organising import set_closed, set_listed
from tournaments.log import read_log
from tournaments.models import Tournament
from tournaments.sheet import sheet_of

LOG_SHOWN = 50
_PERMISSION = "tournaments.moderate_tournament"


class ListingForm(VerbForm):
    why = why_field(
        _("Anyone can then find and enter it. Only those with its code see the names typed for it.")
    )


def _listing(name: str, label: Any, listed: bool) -> Verb:
    return Verb(
        name,
        label,
        _PERMISSION,
        lambda each: each.listed != listed and not each.closed,
        lambda each, said, now: set_listed(tournament_id=each.pk, listed=listed, now=now),
        ListingForm if listed else VerbForm,
        judges=False,
    )


def _closing(name: str, label: Any, closed: bool) -> Verb:
    return Verb(
        name,
        label,
        _PERMISSION,
        lambda each: each.closed != closed and (closed or each.organisers.exists()),
        lambda each, said, now: set_closed(tournament_id=each.pk, closed=closed, now=now),
    )


@admin.register(Tournament, site=site)
class TournamentAdmin(VerbAdmin):
    list_display = ("name", "format", "state", "players", "listed", "closed", "created_at")
    list_filter = ("state", "listed", "closed")
    ordering = ("-pk",)
    search_fields = ("name", "=code")
    fields = (
        *("name", "page", "organised_by", "format", "state", "listed", "closed", "created_at"),
        *("names", "changes"),
    )
    decided = ("name", "listed", "closed")
    verbs = (
        _listing("list", _("List publicly"), True),
        _listing("unlist", _("Take off the list"), False),
        _closing("close", _("Close the tournament"), True),
        _closing("reopen", _("Open it again"), False),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.annotate(player_count=Count("entrants"))

    @admin.display(description=_("players"))
    def players(self, tournament: Any) -> int:
        return int(tournament.player_count)

    @admin.display(description=_("code"))
    def page(self, tournament: Tournament) -> SafeString:
        return format_html('<a href="{}">{}</a>', tournament.get_absolute_url(), tournament.code)

    @admin.display(description=_("organisers"))
    def organised_by(self, tournament: Tournament) -> SafeString:
        return links_to(tournament.organisers.all())

    @admin.display(description=_("players"))
    def names(self, tournament: Tournament) -> str:
        entrants = sheet_of(tournament).entrants
        return "; ".join(" · ".join(filter(None, [str(e), e.school, e.category])) for e in entrants)

    @admin.display(description=_("log"))
    def changes(self, tournament: Tournament) -> SafeString:
        changes = tournament.log.exclude(kind="result").order_by("-pk")[:LOG_SHOWN]
        lines = read_log(sheet_of(tournament), changes)
        return format_html_join(mark_safe("<br>"), "{}", ((each.text,) for each in lines))

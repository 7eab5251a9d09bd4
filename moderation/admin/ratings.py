from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from moderation.admin.reading import ReadOnlyAdmin, link_to
from moderation.site import site
from ratings import leads
from ratings.models import Rating, in_ms, label

LATEST_ENTRIES = 50


@admin.register(Rating, site=site)
class RatingAdmin(ReadOnlyAdmin):
    """Without pupils', which only they and their teachers see."""

    list_display = ("who", "which_game", "now", "games")
    ordering = ("-rating",)
    search_fields = ("player__name",)
    fields = ("whose", "which_game", "now", "games", "ledger")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        return Rating.objects.filter(in_school=False).select_related("player")

    def get_urls(self) -> list[URLPattern]:
        page = path("leads/", site.admin_view(self.leads_view), name="ratings_leads")
        return [page, *super().get_urls()]

    def leads_view(self, request: HttpRequest) -> TemplateResponse:
        """Nobody reads a lead about themselves."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        now, me = timezone.now(), request.user
        context: dict[str, Any] = {
            "title": _("Leads"),
            "farming": [each for each in leads.farming(now) if me not in (each.winner, each.loser)],
            "matching": [each for each in leads.solver_matches(now) if me != each.player],
        }
        return TemplateResponse(request, "admin/leads.html", site.each_context(request) | context)

    @admin.display(description=_("player"))
    def who(self, account: Rating) -> str:
        return str(account.player)

    @admin.display(description=_("player"))
    def whose(self, account: Rating) -> str:
        return link_to(account.player)

    @admin.display(description=_("game"))
    def which_game(self, account: Rating) -> str:
        return account.title

    @admin.display(description=_("rating"), ordering="rating")
    def now(self, account: Rating) -> str:
        return label(account.at(in_ms(timezone.now())))

    @admin.display(description=_("latest changes"))
    def ledger(self, account: Rating) -> SafeString:
        entries = account.entries.select_related("game").order_by("-at_ms")[:LATEST_ENTRIES]
        lines = (
            (
                date_format(timezone.localtime(each.at), "DATETIME_FORMAT"),
                *(each.get_kind_display(), link_to(each.game), f"{each.change:+}"),
                label(each.after),
            )
            for each in entries
        )
        return format_html_join("", "<div>{} · {} {} · {} → {}</div>", lines)

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from history.models import OfflineWin
from moderation.admin.reading import ReadOnlyAdmin, link_to
from moderation.site import site
from players.models import Player


@admin.register(OfflineWin, site=site)
class OfflineWinAdmin(ReadOnlyAdmin):
    """Without pupils', which only they and their teachers see."""

    list_display = ("at", "whose", "level")
    ordering = ("-pk",)
    search_fields = ("player__name",)
    fields = ("whose", "level", "moves", "at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[OfflineWin]:
        return OfflineWin.objects.exclude(player__kind=Player.Kind.PUPIL).select_related("player")

    @admin.display(description=_("player"))
    def whose(self, win: OfflineWin) -> str:
        return link_to(win.player)

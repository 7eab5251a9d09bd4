from django.contrib import admin

from bots.models import KeptGame
from moderation.admin.reading import ReadOnlyAdmin
from moderation.site import site


@admin.register(KeptGame, site=site)
class KeptGameAdmin(ReadOnlyAdmin):
    """Without their names, which may be children's and which only their keepers read."""

    list_display = fields = ("player", "position", "moves", "kept_at")
    list_select_related = ("player",)
    ordering = ("-pk",)
    search_fields = ("player__name",)

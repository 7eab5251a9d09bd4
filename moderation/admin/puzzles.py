from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.admin.reading import ReadOnlyAdmin, link_to
from moderation.site import site
from players.models import Player
from puzzles.models import PuzzleRecord
from puzzles.progress import attempts_of
from ratings.models import label


@admin.register(PuzzleRecord, site=site)
class PuzzleRecordAdmin(ReadOnlyAdmin):
    """Without pupils', which only they and their teachers see."""

    list_display = ("__str__", "now", "best_sprint")
    ordering = ("-rating",)
    search_fields = ("player__name",)
    fields = ("whose", "now", "tried", "best_sprint")

    def get_queryset(self, request: HttpRequest) -> QuerySet[PuzzleRecord]:
        others = PuzzleRecord.objects.exclude(player__kind=Player.Kind.PUPIL)
        return others.select_related("player")

    @admin.display(description=_("player"))
    def whose(self, record: PuzzleRecord) -> str:
        return link_to(record.player)

    @admin.display(description=_("rating"), ordering="rating")
    def now(self, record: PuzzleRecord) -> str:
        return label(record.at(timezone.now()))

    @admin.display(description=_("puzzles tried"))
    def tried(self, record: PuzzleRecord) -> int:
        return attempts_of(record.pk).count()

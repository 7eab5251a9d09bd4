from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from moderation.actions import close_report
from moderation.admin.replay import replay_of
from moderation.admin.verbs import Verb, VerbAdmin
from moderation.conflicts import reports_for
from moderation.models import Report
from moderation.site import site
from moderation.wording import message_of
from players.guests import existing_player


class QueueFilter(admin.SimpleListFilter):
    """Opens on the reports that are waiting."""

    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Report.Status.choices, ("all", _("All"))]

    def value(self) -> str:
        return super().value() or Report.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _django_s_all, *ours = super().choices(changelist)
        return iter(ours)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


def _closing(name: str, label: Any, status: Report.Status) -> Verb:
    return Verb(
        name,
        label,
        "moderation.close_report",
        lambda report: report.status == Report.Status.OPEN,
        lambda report, said, now: close_report(report_id=report.pk, status=status),
    )


@admin.register(Report, site=site)
class ReportAdmin(VerbAdmin):
    list_display = ("__str__", "reported", "category", "reporter", "status", "created_at")
    list_filter = (QueueFilter, "category")
    list_select_related = ("reported", "reporter")
    linked_filters = ("reported",)
    ordering = ("pk",)
    fields = (
        "reported",
        "name_then",
        "reporter",
        "category",
        "details",
        "game",
        "status",
        "decision",
        "created_at",
    )
    decided = ("status", "details")
    verbs = (
        _closing("uphold", _("Uphold"), Report.Status.UPHELD),
        _closing("dismiss", _("Dismiss"), Report.Status.DISMISSED),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(existing_player(request).pk)

    def parties(self, subject: Report) -> list[int]:
        return [subject.reporter_id, subject.reported_id]

    def extras(self, subject: Report) -> dict[str, Any]:
        return replay_of(subject.evidence)

    @admin.display(description=_("what and why"))
    def decision(self, report: Report) -> str:
        entries = LogEntry.objects.filter(content_type__model="report", object_id=str(report.pk))
        return message_of(entry) if (entry := entries.first()) else "–"

    @admin.display(description=_("name when reported"))
    def name_then(self, report: Report) -> str:
        player = report.evidence["players"][report.evidence["reported_seat"]]
        if player["kind"] == "guest":
            return str(_("Guest %(number)s") % player)
        if player["kind"] == "pupil":
            return str(_("Pupil %(number)s") % player)
        return str(player.get("name", "–"))

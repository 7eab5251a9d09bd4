from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from classes.actions.teaching import set_archived
from classes.models import Classroom
from moderation.admin.reading import links_to
from moderation.admin.verbs import Verb, VerbAdmin
from moderation.site import site
from players.models import Player


@admin.register(Classroom, site=site)
class ClassroomAdmin(VerbAdmin):
    """Pupils are numbers here too. Only their class knows their names."""

    list_display = ("name", "size", "strangers", "archived", "created_at")
    list_filter = ("archived", "strangers")
    ordering = ("-pk",)
    search_fields = ("name", "teachers__name")
    fields = (
        "name",
        "taught_by",
        "attended_by",
        "homework_set",
        "strangers",
        "mesh",
        "archived",
        "created_at",
    )
    decided = ("archived",)
    # A class's pages open only for its teachers.
    view_on_site = False
    verbs = (
        Verb(
            "archive",
            _("Archive the class"),
            "classes.archive_classroom",
            lambda each: not each.archived,
            lambda each, said, now: set_archived(class_id=each.pk, on=True, now=now),
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Classroom]:
        return Classroom.objects.annotate(pupil_count=Count("pupils", distinct=True))

    def parties(self, subject: Classroom) -> list[int]:
        return list(subject.teachers.values_list("pk", flat=True))

    @admin.display(description=_("pupils"))
    def size(self, classroom: Any) -> int:
        return int(classroom.pupil_count)

    @admin.display(description=_("teachers"))
    def taught_by(self, classroom: Classroom) -> SafeString:
        return links_to(classroom.teachers.all())

    @admin.display(description=_("pupils"))
    def attended_by(self, classroom: Classroom) -> SafeString:
        players = Player.objects.filter(pupil__classroom=classroom).order_by("pk")
        return links_to(players)

    @admin.display(description=_("Homework"))
    def homework_set(self, classroom: Classroom) -> str:
        return ", ".join(map(str, classroom.homework.order_by("-pk")))

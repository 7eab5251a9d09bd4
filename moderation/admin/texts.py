"""What moderators write for the site, in both languages."""

from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.utils import display_for_value
from django.contrib.admin.widgets import AdminSplitDateTime, AdminTextareaWidget
from django.db import models, transaction
from django.forms.models import model_to_dict
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from modeltranslation.admin import TranslationAdmin

from moderation.admin.stale import STALE, StampedForm, stamp_of
from moderation.admin.verbs import log_text, why_field
from moderation.models import Notice
from moderation.site import site
from players import names
from players.fields import name_taken
from players.models import FOR_GOOD, BanReason, BotProfile, Player


class TextForm(StampedForm, forms.ModelForm):  # type: ignore[type-arg]
    why = why_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._stored = model_to_dict(self.instance, list(self.fields))
        self.initial["seen"] = stamp_of(self._stored)

    def clean(self) -> None:
        super().clean()
        if not self.is_stale(self.initial["seen"]):
            return
        for name, stored in self._stored.items():
            if name in self.changed_data:
                shown = display_for_value(stored, "–")
                if isinstance(stored, bool):
                    shown = _("Yes") if stored else _("No")
                self.add_error(name, _("It is now: %(value)s") % {"value": shown})
        self.warn(self.initial["seen"], str(STALE))

    def changes(self) -> list[str]:
        """As the log has them: see moderation/wording.py."""
        return [name for name in self.changed_data if name not in ("why", "seen")]


class TextAdmin(TranslationAdmin):  # type: ignore[type-arg]
    form = TextForm
    actions = None

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """Locked for a save, so that the second of two sees the first."""
        found = super().get_object(request, object_id, from_field)
        if found is None or request.method != "POST":
            return found
        with transaction.atomic():
            return self.get_queryset(request).select_for_update().get(pk=found.pk)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Texts are switched off instead, which asks why and keeps the log readable."""
        return False

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        what = f"{'Add' if add else 'Edit'} ({', '.join(form.changes())})"
        return log_text(request, what, form.cleaned_data["why"] or "–")


class NoticeForm(TextForm):
    def clean_until(self) -> datetime | None:
        """At the calendar's very ends, another reader's time zone would overflow it."""
        until: datetime | None = self.cleaned_data["until"]
        if until and not 2000 <= until.year < FOR_GOOD.year:
            raise forms.ValidationError(_("Check the year, or leave this empty for no end."))
        return until


def _labelled_date_and_time() -> AdminSplitDateTime:
    """Django's two boxes have no names for a screen reader."""
    widget = AdminSplitDateTime()
    labels = gettext_lazy("Date"), gettext_lazy("Time of day")
    for box, label in zip(widget.widgets, labels, strict=True):
        box.attrs["aria-label"] = label
    return widget


@admin.register(Notice, site=site)
class NoticeAdmin(TextAdmin):
    form = NoticeForm
    list_display = ("text", "shown", "until")
    fields = ("text", "shown", "until", "why", "seen")
    formfield_overrides = {
        models.CharField: {"widget": AdminTextareaWidget(attrs={"rows": 3})},
        models.DateTimeField: {"widget": _labelled_date_and_time()},
    }


@admin.register(BanReason, site=site)
class BanReasonAdmin(TextAdmin):
    list_display = ("text", "offered")
    fields = ("text", "offered", "why", "seen")


class BotForm(TextForm):
    def clean(self) -> None:
        super().clean()
        for code, _name in settings.LANGUAGES:
            name = self.cleaned_data.get(f"name_{code}")
            if (
                name
                and Player.objects.filter(
                    kind=Player.Kind.MEMBER, username=names.fold(name)
                ).exists()
            ):
                self.add_error(f"name_{code}", name_taken())


@admin.register(BotProfile, site=site)
class BotAdmin(TextAdmin):
    form = BotForm
    list_display = ("name", "level", "description")
    fields = ("level", "name", "description", "why", "seen")
    readonly_fields = ("level",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

"""What moderators write for the site, in both languages."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextareaWidget
from django.db import models
from django.http import HttpRequest
from modeltranslation.admin import TranslationAdmin

from moderation.admin.verbs import log_text, why_field
from moderation.models import Notice
from moderation.site import site
from players import names
from players.fields import name_taken
from players.models import BanReason, BotProfile, Player


class TextForm(forms.ModelForm):  # type: ignore[type-arg]
    why = why_field()


class TextAdmin(TranslationAdmin):  # type: ignore[type-arg]
    form = TextForm
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Texts are switched off instead, which asks why and keeps the log readable."""
        return False

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        changed = ", ".join(name for name in form.changed_data if name != "why")
        return log_text(
            request, f"{'Add' if add else 'Edit'} ({changed})", form.cleaned_data["why"]
        )


@admin.register(Notice, site=site)
class NoticeAdmin(TextAdmin):
    list_display = ("text", "shown", "until")
    fields = ("text", "shown", "until", "why")
    formfield_overrides = {models.CharField: {"widget": AdminTextareaWidget(attrs={"rows": 3})}}


@admin.register(BanReason, site=site)
class BanReasonAdmin(TextAdmin):
    list_display = ("text", "offered")
    fields = ("text", "offered", "why")


class BotForm(TextForm):
    def clean(self) -> None:
        super().clean()
        for code, _ in settings.LANGUAGES:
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
    fields = ("level", "name", "description", "why")
    readonly_fields = ("level",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

"""The host's own settings, which only an administrator may change."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from hosting import current, logos
from hosting.models import LONGEST_PAGE, ONLY_ROW, SiteSettings
from hosting.readers import known_zones
from hosting.texts import standard_text
from moderation.admin.texts import TextAdmin, TextForm
from moderation.site import site

PAGES = ("about", "privacy")
HELP = {
    "contact": _("An email address, a web address or a phone number. Every visitor can see it."),
    "language": _("For visitors who have not chosen one, and for previews of shared links."),
    "browser_language": _("Turn this off to start everyone in the default language."),
    "time_zone": _("For readers whose own is not known, and for the hour of nightly backups."),
    "sign_up": _("When off, nobody can make an account. Members sign in, and guests still play."),
    "strangers": _(
        "When off, there is no “Find an opponent”, and only people who have played each other can "
        "find or challenge each other, on the mesh too. New people meet by an invitation link."
    ),
    "public_lists": _(
        "When off, there is no Watch page, and a profile shows its games only to its owner. "
        "A game is still open to whoever has its link."
    ),
}


class PageField(forms.CharField):
    """Shows the standard text, and stores nothing for as long as that is left as it is."""

    def __init__(self, *, standard: str, **options: Any) -> None:
        widget = forms.Textarea(attrs={"rows": 12, "class": "vLargeTextField"})
        super().__init__(max_length=LONGEST_PAGE, required=False, widget=widget, **options)
        self.standard = standard

    def prepare_value(self, value: str | None) -> str:
        return value or self.standard

    def to_python(self, value: str | None) -> str:
        text = (super().to_python(value) or "").replace("\r\n", "\n")
        return "" if text == self.standard else text


class SettingsForm(TextForm):
    new_logo = forms.FileField(label=_("New logo"), required=False)
    no_logo = forms.BooleanField(label=_("Go back to the standard logo"), required=False)
    time_zone = forms.ChoiceField(
        label=_("Default time zone"),
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(known_zones())],
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["why"].required = False
        for name, text in HELP.items():
            self.fields[name].help_text = text
        self._describe_logo()
        site_name = _("The site's name")
        for code, language in settings.LANGUAGES:
            self.fields[f"name_{code}"].label = f"{site_name} ({language})"
            for page in PAGES:
                label = f"{SiteSettings._meta.get_field(page).verbose_name} ({language})"  # type: ignore[union-attr]
                with translation.override(code):
                    field = PageField(label=label, standard=standard_text(page))
                field.widget.attrs["lang"] = code
                self.fields[f"{page}_{code}"] = field

    def _describe_logo(self) -> None:
        field = self.fields["new_logo"]
        field.help_text = _(
            "A PNG or a JPEG of up to %(size)s KB. A square of about 256 pixels looks best."
        ) % {"size": logos.LARGEST_KB}
        field.widget.attrs |= {
            "accept": ",".join(logos.MEDIA_TYPES.values()),
            "data-largest": logos.LARGEST_KB * 1024,
            "data-too-large": logos.too_large(),
        }

    def clean_new_logo(self) -> bytes | None:
        if (file := self.cleaned_data["new_logo"]) is None:
            return None
        picture: bytes = file.read()
        logos.name_for(picture)
        return picture

    def save(self, commit: bool = True) -> Any:
        if picture := self.cleaned_data["new_logo"]:
            self.instance.logo, self.instance.logo_name = picture, logos.name_for(picture)
        elif self.cleaned_data["no_logo"]:
            self.instance.logo, self.instance.logo_name = b"", ""
        return super().save(commit)

    def changes(self) -> list[str]:
        changes = []
        for name in super().changes():
            value = self.cleaned_data[name]
            if name == "no_logo":
                changes.append("logo=off")
            elif isinstance(value, bool):
                changes.append(f"{name}={'on' if value else 'off'}")
            else:
                changes.append(name.removeprefix("new_"))
        return changes


@admin.register(SiteSettings, site=site)
class SettingsAdmin(TextAdmin):
    form = SettingsForm
    readonly_fields = ("present_logo",)
    fieldsets = (
        (
            _("Name and logo"),
            {"fields": ("name", "present_logo", "new_logo", "no_logo", "contact")},
        ),
        (_("Language and time"), {"fields": ("language", "browser_language", "time_zone")}),
        (
            _("What the site offers"),
            {
                "fields": ("sign_up", "strangers", "public_lists", "ttt", "four_in_a_row", "chess"),
                "description": _("Games that are under way go on, whatever you turn off."),
            },
        ),
        (
            _("About and Privacy pages"),
            {
                "fields": PAGES,
                "description": _(
                    "Plain text. Start a line with # for a heading, or with - for a list. Empty a "
                    "box to get the standard text back. It says what the software does, and is "
                    "not legal advice: add who you are, and what your own law requires."
                ),
            },
        ),
        (None, {"fields": ("why", "seen")}),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:hosting_sitesettings_change", ONLY_ROW)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        transaction.on_commit(current.refresh)

    @admin.display(description=_("logo"))
    def present_logo(self, chosen: SiteSettings) -> str:
        return format_html('<img class="logo" src="{}" alt="">', chosen.logo_url)

"""Form fields that the site and the admin share."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from live.refusals import Refusal, RefusedError
from players import names
from players.models import BotProfile, Player

LONGEST_PASSWORD = 128


def name_taken() -> ValidationError:
    return ValidationError(Refusal.NAME_TAKEN.text, Refusal.NAME_TAKEN)


def member_named(typed: str) -> Player:
    """For naming a colleague."""
    found = Player.objects.answering_to(typed)
    if len(found) != 1:
        raise RefusedError(Refusal.NAME_AMBIGUOUS if found else Refusal.CANNOT_ORGANISE)
    return found[0]


class NameField(forms.CharField):
    """A name that is free, or that is `owner`'s own."""

    owner: Player | None = None

    def __init__(self, **options: Any) -> None:
        # Generous, so that stray spaces are tidied away instead of refused.
        super().__init__(label=_("Name"), max_length=100, **options)

    def clean(self, value: Any) -> str:
        name = names.tidy(super().clean(value))
        names.validate_name(name)
        key = names.fold(name)
        columns = [f"name_{code}" for code, _name in settings.LANGUAGES]
        if any(
            key == names.fold(bot)
            for row in BotProfile.objects.values_list(*columns)
            for bot in row
        ):
            raise names.reserved_name()
        holder = Player.objects.filter(username=key).first()
        banned = Player.objects.filter(kind=Player.Kind.DELETED, banned_until__gt=timezone.now())
        held = banned.filter(username__startswith=names.tombstone(key)).exists()
        if held or holder not in (None, self.owner):
            raise name_taken()
        return name


class PasswordField(forms.CharField):
    def __init__(self, *, new: bool, **options: Any) -> None:
        autocomplete = "new-password" if new else "current-password"
        widget = forms.PasswordInput(attrs={"autocomplete": autocomplete})
        options.setdefault("label", _("Password"))
        super().__init__(max_length=LONGEST_PASSWORD, strip=False, widget=widget, **options)

from typing import Any

from django import forms
from django.contrib.auth import logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import guessing
from accounts.models import LONGEST_TOKEN_NAME
from games import uptime
from live.limits import forgive, spend
from live.refusals import Refusal, RefusedError
from players import actions, names
from players.fields import NameField, PasswordField
from players.guests import address_of, current_player
from players.models import Player


def form_error(refusal: RefusedError) -> ValidationError:
    if refusal.code in (Refusal.BANNED, Refusal.SIGN_IN_FIRST):  # pages of their own
        raise refusal
    return ValidationError(refusal.code.text, refusal.code)


class SignInForm(AuthenticationForm):
    """The admin's form too. Once it is valid, a guest's games are the member's."""

    username = forms.CharField(
        label=_("Name"),
        widget=forms.TextInput(
            attrs={"autofocus": True, "autocomplete": "username", "autocapitalize": "none"}
        ),
    )
    password = PasswordField(new=False)
    error_messages = {"invalid_login": _("That name and password don't match.")}

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request is not None
        address = address_of(self.request)
        try:
            guessing.count_sign_in(address)
            self.cleaned_data["username"] = username = self._username_meant()
            guess = guessing.Guess(account=names.digest(username), address=address)
            guess.count()
            cleaned = super().clean()
            guess.was_right()
            self._take_seat(self.request, self.get_user())
        except RefusedError as refusal:
            raise form_error(refusal) from None
        return cleaned

    def _username_meant(self) -> str:
        typed = self.cleaned_data["username"]
        members = Player.objects.answering_to(typed)
        if len(members) > 1:
            raise RefusedError(Refusal.NAME_AMBIGUOUS)
        return members[0].username if members else names.fold(typed)

    def _take_seat(self, request: HttpRequest, member: Player) -> None:
        visitor, now = current_player(request), uptime.now()
        if visitor is None or visitor == member:
            return
        if visitor.is_member or visitor.is_pupil:
            logout(request)  # only a guest's games are taken along
        else:
            actions.merge_guest(guest_id=visitor.pk, member_id=member.pk, now=now)


class NewPasswordForm(forms.Form):
    password = PasswordField(new=True, help_text=_("At least 8 characters."))
    # Nobody can send a reminder, so a typing mistake would lock the account.
    again = PasswordField(new=True, label=_("Password again"))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise ValidationError(_("The two passwords are different."), "mismatch")
        return again


class SignUpForm(NewPasswordForm):
    name = NameField(
        help_text=_("Everyone can see it, so don't use your full name."),
        widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "username"}),
    )
    field_order = ["name"]


class ConfirmingForm(forms.Form):
    """Asks for the password, since someone else may be at a signed-in computer."""

    current = PasswordField(new=False, label=_("Current password"))

    def __init__(self, *args: Any, player: Player, **options: Any) -> None:
        super().__init__(*args, **options)
        self.player = player

    def clean_current(self) -> str:
        key = f"guesses:{self.player.pk}"
        try:
            spend(
                key,
                limit=guessing.GUESSES,
                window_s=guessing.WINDOW_S,
                code=Refusal.TOO_MANY_GUESSES,
            )
        except RefusedError as refusal:
            raise form_error(refusal) from None
        if not self.player.check_password(self.cleaned_data["current"]):
            raise ValidationError(_("That password is wrong."), "wrong")
        forgive(key)
        return ""


class PasswordChangeForm(ConfirmingForm, NewPasswordForm):
    password = PasswordField(
        new=True, label=_("New password"), help_text=_("At least 8 characters.")
    )
    field_order = ["current", "password", "again"]


class TokenForm(ConfirmingForm):
    name = forms.CharField(
        label=_("What is it for?"),
        help_text=_("Only you see this. For example: my laptop"),
        max_length=LONGEST_TOKEN_NAME,
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )
    field_order = ["name"]

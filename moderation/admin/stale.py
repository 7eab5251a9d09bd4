"""A form that was opened before a colleague's decision must not overwrite it unseen."""

from typing import Any

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

STALE = _(
    "Nothing was saved, because this has changed since you opened the form. "
    "Look at it again, and send the form once more if you still want to."
)


def stamp_of(*state: Any) -> str:
    return salted_hmac("moderation form", repr(state)).hexdigest()


class StampedForm(forms.Form):
    """Carries a stamp of its subject as it was when the form was shown."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def is_stale(self, stamp: str) -> bool:
        return bool(self.data.get("seen", stamp) != stamp)

    def warn(self, stamp: str, text: str) -> None:
        """Keeps what was typed, and lets it through when it is sent again."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["seen"] = stamp
        self.add_error(None, text)

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classes.lists.reading import read_file, read_text
from classes.lists.readings import (
    LONGEST_CLASS_NAME,
    LONGEST_NUMBER,
    MOST_BYTES,
    Reading,
    UnreadableListError,
)
from classes.models import Classroom
from games.clock import NO_CLOCK
from games.templatetags.choices import set_choices
from games.titles import offered_titles
from players.models import ID_PATTERN
from tournaments.forms import NO_SUGGESTIONS, NameField, TidyField, clock_field, either

TOO_LARGE = _("That file is over 5 MB. Save just the list as a new file, or paste the names.")


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        if not all(re.fullmatch(ID_PATTERN, each) for each in value or ()):
            raise ValidationError(self.error_messages["required"])
        return [int(each) for each in value or ()]


def _class_name(**options: Any) -> TidyField:
    widget = forms.TextInput({"placeholder": "4/A", **NO_SUGGESTIONS})
    return TidyField(
        label=_("Name of the class"), max_length=LONGEST_CLASS_NAME, widget=widget, **options
    )


class ListForm(forms.Form):
    name = _class_name(required=False)
    text = forms.CharField(
        label=_("Paste the names"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, **NO_SUGGESTIONS}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_(
            "From e-Okul or Excel: .xls, .xlsx, .ods or CSV, up to 5 MB. The file is not kept."
        ),
        required=False,
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES, "data-too-large": TOO_LARGE}),
    )

    def __init__(self, data: Any, files: Any, *, for_new_class: bool) -> None:
        super().__init__(data, files, label_suffix="")
        self.readings: list[Reading] = []
        if not for_new_class:
            del self.fields["name"]

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if file and text.strip():
            raise ValidationError(_("Paste the names or choose a file, but not both at once."))
        if file and file.size > MOST_BYTES:
            raise ValidationError({"file": TOO_LARGE})
        try:
            if file or text.strip():
                self.readings = read_file(file.read()) if file else read_text(text)
            elif not self.cleaned_data.get("name"):
                raise ValidationError(_("Paste the names, or choose a file."))
        except UnreadableListError as error:
            raise ValidationError({"file" if file else "text": str(error)}) from None


class PupilForm(forms.Form):
    name = NameField(label=pgettext_lazy("a person", "Name"))
    number = forms.RegexField(
        rf"^[0-9A-Za-z/-]{{1,{LONGEST_NUMBER}}}\Z",
        label=_("School number"),
        required=False,
        strip=True,
        error_messages={
            "invalid": _("A school number has up to 10 digits. Don't enter an identity number.")
        },
        widget=forms.TextInput(NO_SUGGESTIONS),
    )


class SettingsForm(forms.Form):
    name = _class_name()
    strangers = forms.BooleanField(
        label=_("Pupils may play people outside the class, and enter their tournaments"),
        required=False,
    )
    mesh = forms.BooleanField(
        label=_("Pupils may play over the mesh, if this site is on it"), required=False
    )
    names_outside = forms.ChoiceField(
        label=_("In a tournament, people outside the class see"),
        choices=Classroom.NamesOutside.choices,
        widget=forms.RadioSelect,
    )


class PairingForm(forms.Form):
    by_strength = either(_("Pairs"), _("By lot"), _("By strength"), initial=False)
    two_to_a_device = either(
        _("Who plays"),
        _("Those who are signed in"),
        _("Everyone, two to a device"),
        initial=False,
        required=False,
        empty_value=False,
    )
    away = IdsField(required=False)
    with_teacher = either(
        _("The odd one out plays"), _("The bot"), pgettext_lazy("the teacher", "Me"), initial=False
    )
    rated = either(
        _("Ratings"), _("Just for fun"), _("Rated"), initial=True, required=False, empty_value=False
    )
    rules_key = forms.ChoiceField(label=_("Game"), choices=lambda: list(offered_titles().items()))
    clock = clock_field(initial=NO_CLOCK)
    sets = forms.TypedChoiceField(label=_("Each match"), choices=set_choices, coerce=int)


class TournamentForm(forms.Form):
    class_ids = IdsField()
    on_wood = forms.BooleanField(required=False)

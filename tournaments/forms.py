import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.clock import NO_CLOCK, TIME_CONTROLS
from games.templatetags.choices import set_choices
from games.titles import clock_label, offered_titles
from live.refusals import Refusal, RefusedError
from players.typed_names import LONGEST_NAME, tidy
from series.scoring import points_text
from tournaments import names
from tournaments.actions.organising import FIXED_ONCE_BEGUN, SETTINGS
from tournaments.models import Pairing, Tournament
from tournaments.names import Named
from tournaments.systems import swiss
from tournaments.systems.ranking import USUAL_ORDER
from tournaments.systems.records import Result
from tournaments.words import TIE_BREAKS, result_text

NO_SUGGESTIONS = {"autocomplete": "off", "spellcheck": "false"}
_BY_RATING = "rating"
_TIE_BREAK_FIELDS = [f"tie_break_{place}" for place in range(1, len(USUAL_ORDER) + 1)]


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ListField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        help_text = _(
            "One name on each line. You can paste from a spreadsheet, with a school and a "
            "category after each name."
        )
        widget = forms.Textarea(attrs={"rows": 6, **NO_SUGGESTIONS})
        super().__init__(help_text=help_text, widget=widget, strip=False, **options)

    def clean(self, value: Any) -> list[Named]:
        listed = names.read_list(super().clean(value))
        if self.required and not listed:
            raise ValidationError(_("There is no name in this list."))
        return listed


class NameField(TidyField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, widget=forms.TextInput(NO_SUGGESTIONS), **options)

    def clean(self, value: Any) -> str:
        try:
            return names.checked_name(super().clean(value))
        except RefusedError as refusal:
            raise ValidationError(refusal.code.text) from None


def _chips(label: Any, choices: Any, coerce: Any = str, **options: Any) -> forms.TypedChoiceField:
    widget = forms.RadioSelect
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, widget=widget, **options
    )


def either(label: Any, no: Any, yes: Any, **options: Any) -> forms.TypedChoiceField:
    return _chips(label, [("False", no), ("True", yes)], "True".__eq__, **options)


def clock_field(**options: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(each, clock_label(TIME_CONTROLS.get(each))) for each in (*TIME_CONTROLS, NO_CLOCK)]

    return forms.ChoiceField(label=_("Clock"), choices=choices, **options)


class SettingsForm(forms.Form):
    name = TidyField(
        label=_("Name of the tournament"), max_length=80, widget=forms.TextInput(NO_SUGGESTIONS)
    )
    on_wood = either(_("Played on"), _("Screens"), _("Wooden boards"))
    format = _chips(_("System"), Tournament.Format.choices)
    rounds_chosen = forms.TypedChoiceField(
        label=_("Number of rounds"),
        choices=[("", _("To suit the field")), *((n, n) for n in range(1, swiss.MOST_ROUNDS + 1))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    sets = _chips(_("Each match"), set_choices, int)
    rules_key = forms.ChoiceField(label=_("Game"))
    clock = clock_field()
    seeded_by_lot = _chips(
        _("Seeding"),
        [("False", _("In the list's order")), ("True", _("By lot")), (_BY_RATING, _("By rating"))],
    )
    rated = either(_("Ratings"), _("Just for fun"), _("Rated"), required=False, empty_value=False)
    third_place = forms.BooleanField(label=_("Play for third place"), required=False)

    def __init__(self, data: Any, *, like: Tournament, **options: Any) -> None:
        """`like` has the values to begin with, and is the one that is edited if it is stored."""
        initial = {name: getattr(like, name) for name in SETTINGS}
        initial["seeded_by_lot"] = _BY_RATING if like.seeded_by_rating else str(like.seeded_by_lot)
        initial |= dict(zip(_TIE_BREAK_FIELDS, like.tie_breaks, strict=False))
        super().__init__(data, initial=initial, label_suffix="", **options)
        titles = offered_titles() | ({like.rules_key: like.title} if like.pk else {})
        self.fields["rules_key"].choices = list(titles.items())  # type: ignore[attr-defined]
        choices = [("", "–"), *((each.value, words[0]) for each, words in TIE_BREAKS.items())]
        for place, name in enumerate(_TIE_BREAK_FIELDS, start=1):
            self.fields[name] = forms.ChoiceField(
                label=f"{place}.", choices=choices, required=False
            )
        for name in (*FIXED_ONCE_BEGUN, *_TIE_BREAK_FIELDS) if like.has_begun else ():
            if name in self.fields:
                self.fields[name].disabled = True

    @property
    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIE_BREAK_FIELDS]

    @property
    def settings(self) -> dict[str, Any]:
        order = dict.fromkeys(self.cleaned_data.get(name) for name in _TIE_BREAK_FIELDS)
        chosen = {name: self.cleaned_data[name] for name in SETTINGS if name in self.cleaned_data}
        seeding = self.cleaned_data.get("seeded_by_lot")
        if seeding is not None:
            chosen |= {
                "seeded_by_lot": seeding == "True",
                "seeded_by_rating": seeding == _BY_RATING,
            }
        return chosen | {"tie_breaks": list(filter(None, order))}


class NewForm(SettingsForm):
    names = ListField(label=_("Players, if you have a list"), required=False)

    def clean(self) -> None:
        said = self.cleaned_data
        players, rounds = len(said.get("names", ())), said.get("rounds_chosen") or 0
        is_swiss = said.get("format") == Tournament.Format.SWISS
        if is_swiss and players > 1 and rounds > (most := swiss.most_rounds(players)):
            text = _("With %(players)s players, choose up to %(most)s rounds, or a round robin.")
            self.add_error("rounds_chosen", text % {"players": players, "most": most})


class ListForm(forms.Form):
    names = ListField(label=_("Add players"))


class EntrantForm(forms.Form):
    name = NameField(label=pgettext_lazy("a person", "Name"))
    school = TidyField(label=_("School or class"), max_length=LONGEST_NAME, required=False)
    category = TidyField(label=_("Category"), max_length=LONGEST_NAME, required=False)
    extra_time = forms.BooleanField(
        label=_("Twice the time, from their next match"), required=False
    )

    @property
    def named(self) -> Named:
        return Named(*(self.cleaned_data[name] for name in Named._fields))


class ScoreField(forms.CharField):
    """Two figures, as in 3-1, 2½:1½, 2,5 1,5 or 2.5–1.5."""

    def __init__(self, *, halves: bool, **options: Any) -> None:
        self.halves = halves
        super().__init__(
            max_length=20, required=False, widget=forms.TextInput(NO_SUGGESTIONS), **options
        )

    def prepare_value(self, value: Any) -> Any:
        return "-".join(map(points_text, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[float] | None:
        if not (text := super().clean(value)):
            return None
        figure = r"([0-9]{1,3}|(?=½))(?:\s?(½)|[.,](5)|[.,]0)?"
        found = re.fullmatch(rf"{figure}\s*[-–—−:/ ]\s*{figure}", text.replace(" 1/2", "½"))
        parts = [found.groups()[:3], found.groups()[3:]] if found else []
        score = [int(whole or 0) + (0.5 if sign or five else 0) for whole, sign, five in parts]
        if not score or (not self.halves and any(each % 1 for each in score)):
            raise ValidationError(Refusal.BAD_SCORE.text)
        return score


class ResultForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    result = _chips(_("Result"), [], Result)
    sets = ScoreField(label=_("Sets won"), halves=True, help_text=_("Optional, like 3-1."))
    stones = ScoreField(label=_("Stones"), halves=False, help_text=_("Optional, like 28-20."))

    def __init__(self, data: Any, *, pairing: Pairing, tournament: Tournament) -> None:
        initial = {name: getattr(pairing, name) for name in ("result", "sets", "stones")}
        super().__init__(data, initial=initial | {"seen": pairing.version}, label_suffix="")
        self.fields["result"].choices = [  # type: ignore[attr-defined]
            (each.value, result_text(each, pairing.a, pairing.b))
            for each in Result
            if each is not Result.DRAW or tournament.format != Tournament.Format.KNOCKOUT
        ]
        if tournament.sets == 1:
            del self.fields["sets"]
        if not tournament.has_stones:
            del self.fields["stones"]

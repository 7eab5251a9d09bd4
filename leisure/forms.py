from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.clock import EXTRA_TIME, NO_CLOCK, TIME_CONTROLS
from games.rules.mesh import MESH_RULES
from games.terms import SETS
from games.titles import TITLES, offered_titles
from players.models import Player


class NameSearch(forms.Form):
    # Room for a mesh address too, however it is spaced.
    name = forms.CharField(label=_("Search by name"), max_length=200, required=False)


class GameChoice(forms.Form):
    rules = forms.ChoiceField(choices=TITLES, error_messages={"required": _("Pick a game.")})
    clock = forms.ChoiceField(choices=[(clock, clock) for clock in (NO_CLOCK, *TIME_CONTROLS)])
    sets = forms.ChoiceField(choices=[(sets, sets) for sets in SETS], required=False)
    extra_time = forms.ChoiceField(choices=[(who, who) for who in EXTRA_TIME], required=False)
    rated = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, opponent: Player | None, rules: str | None) -> None:
        over_mesh = opponent is not None and opponent.is_mesh
        self.may_be_rated = opponent is None or opponent.is_member or opponent.is_pupil
        possible = [each for each in TITLES.items() if each[0] in MESH_RULES or not over_mesh]
        offered = offered_titles()
        # A game that is turned off isn't shown, but passes, so that the action can say why not.
        self.shown = {key: title for key, title in possible if key in offered}
        first = rules if rules in self.shown else next(iter(self.shown), None)
        super().__init__(data, initial={"rules": first, "clock": NO_CLOCK, "sets": 1})
        if over_mesh:
            self._offer("rules", possible)
            self._offer("clock", [(NO_CLOCK, NO_CLOCK)])
            self._offer("sets", [("1", 1)])

    def clean_sets(self) -> int:
        return int(self.cleaned_data["sets"] or 1)

    def _offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

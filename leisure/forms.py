from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.clock import NO_CLOCK, TIME_CONTROLS
from games.rules.mesh import MESH_RULES
from games.titles import TITLES
from players.models import Player

REFUSALS = {
    "cannot_challenge": _("You can't challenge this player."),
    "cannot_meet": _("You can't challenge this player."),
    "no_strangers": _("This player takes challenges only from people they have played."),
    "too_many_sent": _("You already have 16 challenges waiting on this player."),
    "too_many_waiting": _("This player has too many challenges waiting. Try again later."),
    "too_many_with_peer": _("16 challenges are already waiting between you and this player."),
    "too_many_over_mesh": _("128 of your mesh challenges are already waiting for an answer."),
    "mesh_off": _("To challenge a mesh player, first turn the mesh on in your Games tab."),
    "too_fast": _("Wait a minute, then try again."),
}


class NameSearch(forms.Form):
    # Room for a mesh address too, however it is spaced.
    name = forms.CharField(label=_("Search by name"), max_length=200, required=False)


class GameChoice(forms.Form):
    rules = forms.ChoiceField(choices=TITLES, error_messages={"required": _("Pick a game.")})
    clock = forms.ChoiceField(choices=[(clock, clock) for clock in (NO_CLOCK, *TIME_CONTROLS)])

    def __init__(self, data: Any, *, opponent: Player | None, rules: str | None) -> None:
        over_mesh = opponent is not None and opponent.is_mesh
        titles = {key: title for key, title in TITLES.items() if key in MESH_RULES or not over_mesh}
        initial = {"rules": rules if rules in titles else next(iter(titles)), "clock": NO_CLOCK}
        super().__init__(data, initial=initial)
        if over_mesh:
            self._offer("rules", list(titles.items()))
            self._offer("clock", [(NO_CLOCK, NO_CLOCK)])

    def _offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

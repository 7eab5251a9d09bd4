from django import forms
from django.utils.translation import gettext_lazy as _

from games.clock import TIME_CONTROLS
from games.titles import TITLES
from players import names

NO_CLOCK = "none"

REFUSALS = {
    "cannot_challenge": _("You can't challenge this player."),
    "cannot_meet": _("You can't challenge this player."),
    "no_strangers": _("This player takes challenges only from people they have played."),
    "too_many_sent": _("You already have 16 challenges waiting on this player."),
    "too_many_waiting": _("This player has too many challenges waiting. Try again later."),
    "too_fast": _("Wait a minute, then try again."),
}


class NameSearch(forms.Form):
    name = forms.CharField(label=_("Search by name"), max_length=names.LONGEST * 2, required=False)


class GameChoice(forms.Form):
    rules = forms.ChoiceField(choices=TITLES, error_messages={"required": _("Pick a game.")})
    clock = forms.ChoiceField(choices=[(clock, clock) for clock in (NO_CLOCK, *TIME_CONTROLS)])

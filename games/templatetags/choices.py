"""What the forms that start a game offer."""

from dataclasses import dataclass

from django import template
from django.utils.translation import gettext as _

from games.clock import LOBBY_TIME_CONTROLS, NO_CLOCK, TIME_CONTROLS
from games.terms import SETS
from games.titles import clock_label

register = template.Library()


@dataclass(frozen=True)
class ClockChoice:
    value: str

    @property
    def label(self) -> str:
        return clock_label(TIME_CONTROLS.get(self.value))

    @property
    def worded(self) -> bool:
        return self.label != self.value

    @property
    def rare(self) -> bool:
        return self.value not in (*LOBBY_TIME_CONTROLS, NO_CLOCK)


@register.simple_tag
def clock_choices(*, lobby: bool = False) -> list[ClockChoice]:
    """The usual ones first."""
    values = LOBBY_TIME_CONTROLS if lobby else (*TIME_CONTROLS, NO_CLOCK)
    return sorted(map(ClockChoice, values), key=lambda choice: choice.rare)


@register.simple_tag
def set_choices() -> list[tuple[str, str]]:
    return [
        (str(sets), _("One game") if sets == 1 else _("%(sets)s sets") % {"sets": sets})
        for sets in SETS
    ]

"""The Ban form, which says what each length would do to the player's games."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _

from games.actions import ban_effects
from games.models import Game
from moderation.admin.verbs import VerbForm
from players import actions
from players.models import FOR_GOOD, BanReason, Player

BAN_HOURS = [
    (1, _("An hour")),
    (24, _("A day")),
    (168, _("A week")),
    (720, _("30 days")),
    (0, _("For good")),
]


def ban_text(player: Player) -> str:
    """Empty unless they are banned now."""
    if player.banned_until is None or not player.is_banned(timezone.now()):
        return ""
    for_good = player.banned_until == FOR_GOOD
    end = timezone.localtime(player.banned_until)
    until = _("For good") if for_good else f"→ {formats.localize(end)}"
    return f"{player.ban_reason} ({until})"


def ban_player(player: Player, said: dict[str, Any], now: datetime) -> None:
    until = _end_of(said["hours"], now)
    actions.ban(player_id=player.pk, reason=said["reason"], until=until, now=now)


def _end_of(hours: int, now: datetime) -> datetime | None:
    return now + timedelta(hours=hours) if hours else None


class BanForm(VerbForm):
    reason = forms.ModelChoiceField(
        BanReason.objects.filter(offered=True),
        label=_("Reason to show"),
        help_text=_("The player sees this, in their own language."),
    )
    hours = forms.TypedChoiceField(label=_("How long"), choices=BAN_HOURS, coerce=int, initial=24)
    preface = "admin/ban_effects.html"

    def particulars(self) -> str:
        return f"({dict(BAN_HOURS)[self.cleaned_data['hours']]}; {self.cleaned_data['reason']})"

    def present_ban(self) -> str:
        return ban_text(self.subject)

    def effects(self) -> list[dict[str, Any]]:
        """A row for each length, or none if the player has nothing to lose."""
        now, rows = timezone.now(), []
        for hours, label in BAN_HOURS:
            found = ban_effects(player_id=self.subject.pk, until=_end_of(hours, now), now=now)
            if not found.ended and not found.held:
                return []
            lost = sum(game.status == Game.Status.ACTIVE for game in found.ended)
            counts = {"lost": lost, "held": len(found.held), "cancelled": len(found.ended) - lost}
            rows.append({"length": label, **counts})
        return rows

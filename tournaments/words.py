"""Tie-breaks, results and rounds, for people."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.systems.fide import TieBreak
from tournaments.systems.records import Result

# A name, a column's heading, and what it means.
TIE_BREAKS = {
    TieBreak.DIRECT_ENCOUNTER: (
        _("Direct encounter"),
        _("DE"),
        _("Who did best in the games between the players who are level."),
    ),
    TieBreak.BUCHHOLZ_CUT1: (
        _("Buchholz cut 1"),
        _("BH-1"),
        _("Your opponents' points added up, without the weakest round."),
    ),
    TieBreak.BUCHHOLZ: (_("Buchholz"), _("BH"), _("All of your opponents' points added up.")),
    TieBreak.SONNEBORN_BERGER: (
        _("Sonneborn-Berger"),
        _("SB"),
        _("The points of those you beat, and half the points of those you drew with."),
    ),
    TieBreak.WINS: (_("Wins"), _("W"), _("How many rounds you won.")),
}

RESULT_SIGNS = dict(zip(Result, ("1–0", "½–½", "0–1", "+ –", "– +", "0–0"), strict=True))


def result_text(result: Result, a: object, b: object) -> str:
    if result is Result.DRAW:
        return gettext("Draw")
    if result is Result.NOBODY:
        return gettext("Neither played")
    named = {"name": a if result.points[0] else b}
    if result.played:
        return gettext("%(name)s won") % named
    return gettext("%(name)s won by forfeit") % named


def knockout_round(number: int, rounds_after: int) -> str:
    names = (_("Final"), _("Semi-finals"), _("Quarter-finals"))
    if 0 <= rounds_after < len(names):
        return str(names[rounds_after])
    return gettext("Round %(number)s") % {"number": number}

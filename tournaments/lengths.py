"""About how long an event takes."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Tournament

# Guesses at a round's slowest game between children, and at each side's moves in it.
_GAMES = {"mangala.1": (8, 25), "ttt.1": (1, 5), "four_in_a_row.1": (5, 15), "chess.1": (30, 40)}
MINUTES_BETWEEN_ROUNDS = 3


def minutes_for(tournament: Tournament, rounds: int) -> int:
    minutes, moves = _GAMES[tournament.rules_key]
    longest_ms = minutes * 60_000
    if (clock := tournament.time_control) and not tournament.on_wood:
        each_ms = clock.initial_ms * moves if clock.per_move else clock.initial_ms
        longest_ms = min(longest_ms, 2 * (each_ms + moves * clock.increment_ms))
    total = rounds * (tournament.sets * longest_ms / 60_000 + MINUTES_BETWEEN_ROUNDS)
    return max(5, 5 * round(total / 5))


def length_text(tournament: Tournament, players: int) -> str:
    rounds = tournament.rounds_for(players)
    hours, minutes = divmod(minutes_for(tournament, rounds), 60)
    parts = [
        hours and _("%(hours)s h") % {"hours": hours},
        minutes and _("%(minutes)s min") % {"minutes": minutes},
    ]
    return ngettext(
        "With %(players)s players: %(rounds)s round, about %(time)s.",
        "With %(players)s players: %(rounds)s rounds, about %(time)s.",
        rounds,
    ) % {"players": players, "rounds": rounds, "time": " ".join(map(str, filter(None, parts)))}

"""The games' names, and their own ways of ending, for people."""

from django.utils.translation import gettext_lazy as _

from games.clock import TimeControl
from hosting.current import host

TITLES = {
    "mangala.1": "Mangala",
    "ttt.1": _("Tic-Tac-Toe"),
    "four_in_a_row.1": _("Four in a Row"),
    "chess.1": _("Chess"),
}

REASONS = {
    "line": _("A line"),
    "full_board": _("Full board"),
    "checkmate": _("Checkmate"),
    "stalemate": _("Stalemate"),
    "insufficient_material": _("Insufficient material"),
    "move_limit": _("Move limit"),
    "repetition": _("Threefold repetition"),
    "fifty_moves": _("Fifty-move rule"),
    "bare_king": _("On time, against a bare king"),
    "cannot_mate": _("On time, against too few pieces to mate"),
    "challenge_withdrawn": _("Challenge withdrawn"),
    "disconnected": _("Offline too long"),
    "no_show": _("Didn't show up"),
    "organiser": _("Ended by the teacher or organiser"),
}


def offered_titles() -> dict[str, object]:
    """Without the games that the host has turned off."""
    off = host().games_off
    return {key: title for key, title in TITLES.items() if key not in off}


def clock_label(control: TimeControl | None) -> str:
    if control is None:
        return str(_("No clock"))
    if control.per_move:
        return _("%(seconds)s s a move") % {"seconds": control.initial_ms // 1000}
    return str(control)


def slug_of(rules_key: str) -> str:
    """Names a game's board among the scripts, style sheets and templates."""
    return rules_key.rpartition(".")[0]

"""The games' names, and their own ways of ending, for people."""

from django.utils.translation import gettext_lazy as _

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
}


def slug_of(rules_key: str) -> str:
    """Names a game's board among the scripts, style sheets and templates."""
    return rules_key.rpartition(".")[0]

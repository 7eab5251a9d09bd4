"""A match of several sets, in words."""

from terminal import words
from terminal.game import Game
from terminal.language import gettext as _
from terminal.wire import Message


def is_latest_set(match: Message, game: Game) -> bool:
    return bool(match["boxes"][-1]["game"] == game.id)


def match_point_text(match: Message, game: Game) -> str:
    seats = match["match_point"]
    if len(seats) != 1:
        return _("Deciding set") if seats else ""
    if seats == [game.seat]:
        return _("You have match point")
    return _("%(name)s has match point", name=game.opponent_name)


def progress_text(match: Message, game: Game, now_ms: float) -> str:
    """The match's result, or what the next set waits for."""
    if not is_latest_set(match, game):
        return ""
    if match["ending"]:
        return words.match_result_text(match, game.seat)
    following = match["next_set"] or {"at": None, "ready": None}
    parts = []
    if following["ready"] == game.seat:
        parts.append(_("Waiting for %(name)s…", name=game.opponent_name))
    elif following["ready"] is not None:
        parts.append(_("%(name)s is ready.", name=game.opponent_name))
    if following["at"]:
        seconds = words.seconds_until(following["at"], now_ms)
        parts.append(_("The next set starts in %(seconds)s s.", seconds=seconds))
    return " ".join(parts)

"""The one line about things that are not on screen."""

from dataclasses import dataclass

from terminal import words
from terminal.language import gettext as _
from terminal.session import Session


@dataclass(frozen=True)
class Notice:
    text: str
    game_id: str | None = None
    """The game that opening it shows."""
    key: str = ""
    """The bell rings once for each."""


class Notices:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen: set[tuple[str, int]] = set()

    def current(self) -> Notice | None:
        session = self._session
        # News of the game on screen is no news, now or later.
        news = {(each["game"]["id"], each["at"]): each for each in session.news}
        self._seen = {key for key in news if key in self._seen or key[0] == session.selected}

        if session.connection.lost:
            return Notice(_("The connection is lost. Reconnecting…"))
        if session.ban:
            return Notice(words.ban_text(session.ban))
        if session.clocked_game not in (None, session.selected):
            text = _("Your game with a clock is under way.")
            return Notice(text, session.clocked_game, f"clock {session.clocked_game}")
        for game_id, rematch in session.rematches.items():
            if rematch["state"] == "asked" and not rematch["by_me"] and game_id != session.selected:
                text = words.rematch_text(rematch, session.connection.now_ms())
                return Notice(text, game_id, f"rematch {rematch['deadline']}")
        for key, each in news.items():
            if key not in self._seen:
                return Notice(words.news_text(each), key[0], f"news {key}")
        return None

"""Which game is selected, and whether the keys go to the list or to its board."""

from typing import Self

from terminal.session import Session
from terminal.wire import Message


class Picker:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.on_board = False
        # Where the pointer goes when its game leaves the list. Negative counts from the end.
        self._index = 0
        # The selected game, if it was the last of its series when last looked at.
        self._latest: str | None = None

    @property
    def opponent(self) -> Message | None:
        session = self._session
        row = next((row for row in session.rows if row["id"] == session.selected), None)
        return row["opponent"] if row else session.game.opponent if session.game else None

    def open(self, game_id: str) -> None:
        self._session.select(game_id)
        self.on_board = True

    def enter_board(self) -> None:
        self.on_board = self._session.selected is not None

    def leave_board(self) -> None:
        self.on_board = False

    def filter_by(self, shown: str) -> None:
        self._turn_to(shown, 0, 0)

    def pick(self, index: int) -> None:
        if rows := self._session.rows:
            self.on_board, self._index = False, max(0, min(index, len(rows) - 1))
            self._session.select(rows[self._index]["id"])

    def step(self, by: int) -> None:
        """Past either end of a page lies the next."""
        session = self._session
        if session.listing is None:
            return
        if by > 0 and self._index == len(session.rows) - 1 and session.listing["more"]:
            self._turn_to(session.filter, session.page + 1, 0)
        elif by < 0 and self._index == 0 and session.page:
            self._turn_to(session.filter, session.page - 1, -1)
        else:
            self.pick(self._index + by)

    def press_key(self, key: str, *, room: int) -> None:
        steps = {"up": -1, "down": 1, "pageup": -room, "pagedown": room}
        if key in steps:
            self.step(steps[key])
        elif key in ("home", "end"):
            self.pick(0 if key == "home" else len(self._session.rows))

    def settle(self) -> Self:
        """Call when anything has changed. A board that the player is on stays, listed or not."""
        session = self._session
        self._follow_rematch()
        ids = [row["id"] for row in session.rows]
        if session.selected in ids:
            self._index = ids.index(session.selected)
        elif self.on_board or session.listing is None:
            pass
        elif ids:
            self.pick(len(ids) - 1 if self._index < 0 else self._index)
        elif session.page:
            self._turn_to(session.filter, session.page - 1, -1)
        else:
            session.select(None)
        return self

    def _follow_rematch(self) -> None:
        session = self._session
        latest = session.series["latest"]["game"] if session.series else None
        # At leisure a set follows at once, before anyone has seen the last one's result.
        stays = (
            session.game
            and session.game.at_leisure
            and session.match
            and not session.match["ending"]
        )
        if latest and self._latest == session.selected != latest and not stays:
            self.open(latest)
        self._latest = latest if latest == session.selected else None

    def _turn_to(self, shown: str, page: int, index: int) -> None:
        self.on_board, self._index = False, index
        self._session.select(None)
        self._session.show(shown, page)

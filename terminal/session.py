"""What the client knows, kept in step with the site. It draws nothing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from terminal.connection import Connection
from terminal.delivery import Delivery
from terminal.game import Game
from terminal.site import Site
from terminal.wire import Message

FILTERS = ("all", "active", "pending", "completed")
# A held arrow key must stay within the site's limit on messages.
FOLLOW_EVERY_S = 0.15
TYPE_AHEAD_S = 3
WORTH_RETRYING = ("disconnected", "unavailable", "too_fast")


@dataclass
class Unsent:
    """A move that the site has not confirmed. Its ply makes it safe to send any number of times."""

    ply: int
    move: str
    take_backs: int = 0
    failed: bool = False
    stored: bool = False
    """It is kept until the board shows it, so that the same turn is not played twice."""


class Session:
    def __init__(self, site: Site, on_message: Callable[[Message], None]) -> None:
        self.site, self._on_message = site, on_message
        self.connection = Connection(site, self._receive)
        self.me: Message | None = None
        self.ban: Message | None = None
        self.games_off: list[str] = []
        self.badge = 0
        self.news: list[Message] = []
        self.clocked_game: str | None = None
        self.rematches: dict[str, Message] = {}
        self.unsent: dict[str, Unsent] = {}

        self.filter, self.page = "all", 0
        self.listing: Message | None = None
        self.selected: str | None = None
        self.delivery: Delivery | None = None
        self.ratings: list[Message | None] = [None, None]
        self._state: Message | None = None
        self._series: Message | None = None
        # A series doesn't name itself, so it is known by the command that brought it.
        self._series_of: str | None = None
        # For each command that follows something, the fields that this socket last sent it with.
        self._following: dict[str, dict[str, object]] = {}
        self._wishes_changed, self._state_known = asyncio.Event(), asyncio.Event()

    @property
    def rows(self) -> list[Message]:
        return self.listing["games"] if self.listing else []

    @property
    def game(self) -> Game | None:
        if self._state is None or self.me is None:
            return None
        ids = [seat and seat["player"]["id"] for seat in self._state["seats"]]
        return Game(self._state, ids.index(self.me["id"])) if self.me["id"] in ids else None

    @property
    def series(self) -> Message | None:
        """Only a game that has begun has one."""
        return self._series if self._series_of == self.selected and self._state else None

    @property
    def match(self) -> Message | None:
        """The selected game's. The site sends only the latest few of a series."""
        matches = self.series.get("matches", []) if self.series else []
        sets = ((match, box["game"]) for match in matches for box in match["boxes"])
        return next((match for match, game_id in sets if game_id == self.selected), None)

    def show(self, shown: str, page: int = 0) -> None:
        self.filter, self.page, self.listing = shown, page, None
        self._following.pop("list_my_games", None)
        self._wishes_changed.set()

    def select(self, game_id: str | None) -> None:
        if game_id != self.selected:
            self.selected, self._state, self._series_of = game_id, None, None
            self.delivery, self.ratings = None, [None, None]
            self._state_known.clear()
            self.unsent = {pk: move for pk, move in self.unsent.items() if not move.stored}
            for command in ("watch", "watch_series", "watch_delivery", "read_ratings"):
                self._following.pop(command, None)
            self._wishes_changed.set()

    async def wait_for_game(self) -> None:
        """Gives the selected game a moment to arrive, for a key that was typed ahead of it."""
        if self.selected and self.connection.connected:
            with suppress(TimeoutError):
                async with asyncio.timeout(TYPE_AHEAD_S):
                    await self._state_known.wait()

    async def deliver(self, game_id: str) -> str | None:
        """Sends that game's unsent move. Returns the code of a refusal that is final."""
        unsent = self.unsent.get(game_id)
        if unsent is None:
            return None
        played = {"ply": unsent.ply, "move": unsent.move, "take_backs": unsent.take_backs}
        code = await self.connection.send("move", game=game_id, **played)
        if self.unsent.get(game_id) is unsent:
            if code in WORTH_RETRYING:
                unsent.failed = True
            elif code in (None, "repeated_move") and game_id == self.selected:
                unsent.stored = True
            else:
                del self.unsent[game_id]
        return None if code in (*WORTH_RETRYING, "repeated_move") else code

    async def keep_following(self) -> None:
        while True:
            await self._wishes_changed.wait()
            self._wishes_changed.clear()
            with suppress(_UnansweredError):
                await self._follow("list_my_games", show=self.filter, page=self.page)
                if game_id := self.selected:
                    await self._follow("watch", game=game_id)
                    await self._follow_series(game_id)
                if (game := self.game) and game.over_mesh:
                    await self._follow("watch_delivery", game=game.id)
                if (game := self.game) and game.state.get("rated"):
                    await self._follow("read_ratings", game=game.id)
            await asyncio.sleep(FOLLOW_EVERY_S)

    async def _follow(self, command: str, **fields: object) -> bool:
        """Whether this call began it."""
        if self._following.get(command) == fields:
            return False
        self._following[command] = fields
        code = await self.connection.send(command, **fields)
        if code in WORTH_RETRYING:
            self._following.pop(command, None)
            raise _UnansweredError  # the next heartbeat tries again
        return code is None

    async def _follow_series(self, game_id: str) -> None:
        begun = game_id == self.selected and self._state and self._state["status"] != "waiting"
        if begun and await self._follow("watch_series", game=game_id):
            self._series_of = game_id
            self._on_message({"type": "series"})

    def _receive(self, message: Message) -> None:
        match message.get("type"):
            case "connected":
                self._following.clear()
            case "ping":
                self._check_versions(message["versions"])
            case "me":
                self.me, self.ban = message["player"], message["ban"]
                self.games_off = message.get("games_off", [])
            case "waiting":
                self.badge, self.news = message["count"], message["news"]
            case "playing":
                self.clocked_game = message["game"]
            case "rematches":
                self.rematches = {each["game"]: each for each in message["rematches"]}
            case "my_games" if (message["show"], message["page"]) == (self.filter, self.page):
                self.listing = message
            case "game" if message["id"] == self.selected:
                self._take_state(message)
            case "mesh" if message["game"] == self.selected:
                self.delivery = Delivery(message)
            case "ratings" if message["game"] == self.selected:
                self.ratings = message["seats"]
            case "series":
                self._series = message
        self._on_message(message)

    def _check_versions(self, versions: Message) -> None:
        if self._state and (versions.get("game") or 0) > self._state["version"]:
            self._following.pop("watch", None)
        self._wishes_changed.set()

    def _take_state(self, state: Message) -> None:
        if self._state and self._state["outcome"] != state["outcome"]:
            self._following.pop("read_ratings", None)
        self._state = state
        self._state_known.set()
        unsent = self.unsent.get(state["id"])
        taken_back = unsent and (game := self.game) and game.take_backs != unsent.take_backs
        if unsent and (len(state["moves"]) > unsent.ply or state["outcome"] or taken_back):
            del self.unsent[state["id"]]
        self._wishes_changed.set()


class _UnansweredError(Exception):
    pass

import asyncio
import json
import logging
import time

from games.actions import checked_id
from games.uptime import act, act_first
from live import background
from live.commands import command
from live.database import in_thread
from live.feeds import Feed
from live.refusals import RefusedError
from players.consumers import PlayerConsumer
from series import actions
from series.feeds import ENTRY_ROWS, REMATCHES, SERIES
from series.models import Entry

logger = logging.getLogger(__name__)

# How soon a request is found to have died with its process.
CHECK_EVERY_S = 1


class SeriesConsumer(PlayerConsumer):
    """Runs rematch requests. Both players' sockets time one, so either's process may die."""

    def __init__(self) -> None:
        super().__init__()
        self._timers: list[asyncio.Task[None]] = []

    async def opened(self) -> None:
        await super().opened()
        if self.player_id is not None:
            await self.follow(REMATCHES, str(self.player_id))

    async def closed(self, *, silent: bool) -> None:
        self._stop_timers()
        await super().closed(silent=silent)

    async def tell(self, feed: Feed, text: str) -> None:
        if feed is REMATCHES and self.is_open:
            self._stop_timers()
            self._timers = [
                background.spawn(_time_request(rematch["game"], rematch["deadline"]))
                for rematch in json.loads(text)["rematches"]
                if rematch["state"] == Entry.Rematch.ASKED
            ]
        await super().tell(feed, text)

    @command
    async def watch_series(self, *, game: str) -> None:
        entry = (await in_thread(ENTRY_ROWS.read, checked_id(game))).get(game)
        if entry is None:
            raise RefusedError("unknown_game")
        await self.follow(SERIES, str(entry.series_id))

    @command
    async def ask_rematch(self, *, game: str) -> None:
        await act(actions.ask_rematch, game_id=game, player_id=self.require_player())

    @command
    async def answer_rematch(self, *, game: str, accept: bool) -> None:
        player_id = self.require_player()
        await act(actions.answer_rematch, game_id=game, player_id=player_id, accept=accept)

    @command
    async def withdraw_rematch(self, *, game: str) -> None:
        await act(actions.withdraw_rematch, game_id=game, player_id=self.require_player())

    def _stop_timers(self) -> None:
        for timer in self._timers:
            timer.cancel()


async def _time_request(game_id: str, deadline_ms: int | None) -> None:
    """Runs until the news that the request has ended cancels it."""
    while True:
        try:
            await act_first(actions.end_lapsed_request, game_id=game_id)
        except Exception as error:
            logger.warning("A rematch request could not be checked, and will be again: %s", error)
        left_s = (deadline_ms or 0) / 1000 + 0.002 - time.time()
        await asyncio.sleep(left_s if 0 < left_s < CHECK_EVERY_S else CHECK_EVERY_S)

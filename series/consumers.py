"""The socket's commands for series, matches and rematches, and the timers of rematch requests."""

import asyncio
import json
import logging
import time
from collections.abc import Collection

from games.actions import checked_id
from games.consumers import on_a_game
from games.uptime import act_first
from live import background
from live.batches import Batched
from live.commands import Commands
from live.refusals import Refusal, RefusedError
from players.consumers import PlayerConsumer
from series import actions, matches, rows
from series.feeds import SERIES
from series.models import SeriesGame

logger = logging.getLogger(__name__)

# How soon a request is found to have died with its process.
CHECK_EVERY_S = 1

COMMANDS = Commands.of(
    on_a_game(actions.ask_rematch),
    on_a_game(actions.answer_rematch, accept=bool),
    on_a_game(actions.withdraw_rematch),
    on_a_game(matches.next_set, shared=True),
    on_a_game(matches.give_up_match),
)


@Batched
def _series_of(game_ids: Collection[str]) -> dict[str, int]:
    return dict(rows.series_of(game_ids))


@COMMANDS.add
async def watch_series(socket: PlayerConsumer, *, game: str) -> None:
    if (series_id := await _series_of(checked_id(game))) is None:
        raise RefusedError(Refusal.UNKNOWN_GAME)
    await socket.follow(SERIES, str(series_id))


def time_requests(socket: PlayerConsumer, told: str) -> None:
    """Both players' sockets time a request, so that either's process may die."""
    _cancel_timers(socket)
    socket.kept["rematch timers"] = [
        background.spawn(_time_request(rematch["game"], rematch["deadline"]))
        for rematch in json.loads(told)["rematches"]
        if rematch["state"] == SeriesGame.Rematch.ASKED and not rematch["next_set"]
    ]


async def stop_timing_requests(socket: PlayerConsumer) -> None:
    _cancel_timers(socket)


def _cancel_timers(socket: PlayerConsumer) -> None:
    for timer in socket.kept.pop("rematch timers", ()):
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

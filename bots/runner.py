"""Plays the bots' turns."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from datetime import datetime, timedelta
from typing import cast

from django.db.models import F
from django.db.models.functions import Coalesce

from bots import pool
from bots.engines import EngineError, Turn
from bots.keeper import keeper, table_file
from bots.levels import LEVELS_OF, PERFECT, level_of
from bots.models import BotSeat
from bots.review import queue
from bots.review.access import games_in_play_of, may_have_help, would_advise
from games import actions
from games.models import Game
from games.rules.mangala import MANGALA
from games.rules.protocol import Seat
from games.uptime import act
from live import background
from live.database import in_thread
from live.peers import sweep
from live.prepared import prepared
from live.refusals import RefusedError

logger = logging.getLogger(__name__)

# The process that stored a move answers it. Any process steps in after this long.
OVERDUE = timedelta(seconds=2)
# Between tries of an engine that keeps failing.
LONGEST_PAUSE_S = 60

_thinking: set[tuple[str, int]] = set()
_failures: dict[str, int] = {}


def start() -> None:
    sweep(_take_overdue_turns, every_s=1)
    queue.start()


def start_solver() -> None:
    """In the process that has the pools."""
    keeper.start()
    if table_file().stones:
        background.spawn(_load_solver())


async def _load_solver() -> None:
    """Or the first player to meet Perfect would wait seconds for it."""
    while not keeper.ready:  # noqa: ASYNC110 - it is waited for once
        await asyncio.sleep(1)
    with suppress(BrokenProcessPool):
        opening = Turn(MANGALA.key, 0, (), PERFECT)
        await asyncio.gather(*(pool.think(opening) for _ in range(pool.WORKERS)))


async def take_turn(game_id: str, ply: int) -> None:
    if (game_id, ply) in _thinking:
        return
    _thinking.add((game_id, ply))
    try:
        await _move(game_id, ply)
    except BrokenProcessPool:
        logger.warning("A bot's process died. Its turn will be taken again.")
    except EngineError as error:
        logger.warning("A bot's turn will be taken again: %s", error)
        failed = _failures[game_id] = _failures.get(game_id, 0) + 1
        await asyncio.sleep(min(2 ** (failed - 1) - 1, LONGEST_PAUSE_S))
    else:
        _failures.pop(game_id, None)
    finally:
        _thinking.discard((game_id, ply))


async def _move(game_id: str, ply: int) -> None:
    bot = await in_thread(BotSeat.objects.select_related("game").get, game=game_id)
    game = bot.game
    if len(game.moves) != ply or game.turn != bot.seat or game.paused:
        return
    if await act(must_wait, bot=bot):
        return
    starter = cast(Seat, game.starter)
    turn = Turn(game.rules_key, starter, tuple(game.moves), bot.strength, game.set_up)
    move = await pool.think(turn)
    # Meanwhile the game may have ended, a turn been taken back, or another process moved first.
    with suppress(RefusedError):
        played = {"ply": ply, "move": move, "take_backs": sum(game.take_backs)}
        await act(actions.play_move, game_id=game_id, player_id=game.player_ids[bot.seat], **played)


def must_wait(*, bot: BotSeat, now: datetime) -> bool:
    person_id = bot.game.player_ids[1 - bot.seat]
    level = level_of(bot.strength)
    relayed = could_be_relayed(level, bot.game.rules_key, person_id, now)
    return relayed or not may_have_help(person_id, now) or would_advise(bot.game, level, now)


def could_be_relayed(level: str, rules_key: str, person_id: int, now: datetime) -> bool:
    """A game's strongest bot answers nobody who is on a clock with a person."""
    strongest = level == LEVELS_OF[rules_key][-1]
    return strongest and games_in_play_of(person_id, now).clocked().exists()


def overdue_turns(*, now: datetime) -> list[tuple[str, int]]:
    return [(game_id, len(moves)) for game_id, moves in _bots_turns_before(now - OVERDUE)]


@prepared
def _bots_turns_before(moment: datetime) -> Iterable[tuple[str, list[str]]]:
    games = Game.objects.active().alias(due_since=Coalesce("moved_at", "started_at"))
    due = games.filter(turn=F("bot_seat__seat"), due_since__lt=moment, paused=False)
    return due.values_list("pk", "moves")


async def _take_overdue_turns() -> None:
    for game_id, ply in await act(overdue_turns):
        background.spawn(take_turn(game_id, ply))

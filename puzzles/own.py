"""Puzzles from a player's own game. They wait as rows, and are made behind the bots' moves."""

import logging
from concurrent.futures.process import BrokenProcessPool
from datetime import datetime

from bots import pool
from bots.keeper import keeper, table_file
from bots.review.access import refuse_engine_help
from bots.review.queue import LONGEST_STEP_S, SHARES_AN_ADDRESS
from games.models import Game
from games.positions import with_mover
from games.rules.mangala import MANGALA
from games.rules.protocol import Json
from live import background
from live.database import in_thread
from live.limits import Limit, spend_all
from live.refusals import Refusal, RefusedError
from puzzles.models import MistakeSet
from puzzles.puzzle import Puzzle
from puzzles.worker import Turns, make

logger = logging.getLogger(__name__)

FORMAT = 1
GAMES_IN_TEN_MINUTES, MOST_WAITING = 10, 300


def seat_with_mistakes(*, game: Game, player_id: int | None, now: datetime) -> int:
    refuse_engine_help(game=game, line="", viewer_id=player_id, now=now)
    if (seat := game.seat_of(player_id)) is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    return seat


def ask_for(*, game: Game, player_id: int, address: str, now: datetime) -> list[Json] | None:
    """None until they are made. Asking again is free."""
    seat = seat_with_mistakes(game=game, player_id=player_id, now=now)
    if (found := MistakeSet.objects.filter(game=game, seat=seat).first()) is None:
        if MistakeSet.objects.filter(stored__isnull=True).count() >= MOST_WAITING:
            raise RefusedError(Refusal.REVIEWS_BUSY)
        most = GAMES_IN_TEN_MINUTES
        spend_all(
            Limit(f"mistakes:{player_id}", most, 600, Refusal.MANY_REVIEWS),
            Limit(f"mistakes:{address}", most * SHARES_AN_ADDRESS, 600, Refusal.MANY_REVIEWS_HERE),
        )
        found, _ = MistakeSet.objects.get_or_create(game=game, seat=seat)
    return found.stored and [
        Puzzle.from_stored(each["puzzle"]).view() | {"played": each["played"]}
        for each in found.stored["puzzles"]
    ]


def start() -> None:
    background.repeat(make_next, every_s=0.5, may_take_s=LONGEST_STEP_S)


async def make_next() -> None:
    """Two processes may make one set, and then store the same."""
    if not keeper.ready or (waiting := await in_thread(_oldest_waiting)) is None:
        return
    rows = MistakeSet.objects.filter(pk=waiting.pk)
    try:
        made = await pool.behind_bots(make, turns_of(waiting.game, waiting.seat), table_file())
    except BrokenProcessPool:
        logger.warning("The reviews' process died. Its puzzles will be made again.")
    except Exception:
        # It would stay first in line for good.
        logger.exception("The puzzles of game %s failed, and were dropped", waiting.game_id)
        await in_thread(rows.delete)
    else:
        await in_thread(rows.update, stored={"format": FORMAT, "puzzles": made})


def _oldest_waiting() -> MistakeSet | None:
    waiting = MistakeSet.objects.filter(stored__isnull=True)
    return waiting.select_related("game").order_by("pk").first()


def turns_of(game: Game, seat: int) -> Turns:
    position, turns = game.first_position, Turns()
    for move in game.moves:
        if position.side == seat:
            turns.append((with_mover(position, 0).board, move))
        position = MANGALA.play(position, move).position
    return turns

"""Puzzles from a player's own game. They wait as rows, and are made behind the bots' moves."""

import logging
from concurrent.futures.process import BrokenProcessPool
from datetime import datetime

from bots import pool
from bots.keeper import keeper, table_file
from bots.review.access import refuse_engine_help
from bots.review.queue import LONGEST_STEP_S
from games.models import Game
from games.positions import with_mover
from games.rules.mangala import MANGALA
from games.rules.protocol import Json
from live import background
from live.database import in_thread
from live.limits import Allowance
from live.peers import sweep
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
        codes = Refusal.MANY_REVIEWS, Refusal.MANY_REVIEWS_HERE
        allowance = Allowance("mistakes", GAMES_IN_TEN_MINUTES, 600, *codes)
        allowance.spend(player_id=player_id, address=address)
        found, _ = MistakeSet.objects.get_or_create(game=game, seat=seat)
        background.after_commit(_work)
    return found.stored and [
        Puzzle.from_stored(each["puzzle"]).view() | {"played": each["played"]}
        for each in found.stored["puzzles"]
    ]


def start() -> None:
    sweep(_work, every_s=2, may_take_s=LONGEST_STEP_S)


@background.alone
async def _work() -> None:
    try:
        while keeper.ready and (waiting := await in_thread(_oldest_waiting)):
            await _make(waiting)
            background.note_progress(_work)
    except BrokenProcessPool:
        logger.warning("The reviews' process died. Its puzzles will be made again.")


async def _make(waiting: MistakeSet) -> None:
    """Two processes may make one set, and then store the same."""
    rows = MistakeSet.objects.filter(pk=waiting.pk)
    try:
        made = await pool.behind_bots(make, turns_of(waiting.game, waiting.seat), table_file())
    except BrokenProcessPool:
        raise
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

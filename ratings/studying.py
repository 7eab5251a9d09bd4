"""Compares rated games with the solver, when the workers have nothing else to do."""

from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from bots import pool
from bots.keeper import keeper, table_file
from games.models import Game
from games.rules.protocol import SEATS
from live.database import in_thread
from live.peers import sweep
from ratings.models import SolverMatch


def start() -> None:
    if table_file().stones:
        sweep(study_next, every_s=2)


async def study_next() -> None:
    """Two processes may study one game, and then store the same."""
    if keeper.ready and (game := await in_thread(_unstudied)) and await pool.is_idle():
        with suppress(BrokenProcessPool):
            await in_thread(_store, game, await pool.match_solver("".join(game.moves)))


def _unstudied() -> Game | None:
    found = SolverMatch.objects.filter(choices=None).select_related("game").order_by("pk").first()
    return found.game if found else None


def _store(game: Game, from_starter: list[tuple[int, int]]) -> None:
    for seat in SEATS:
        choices, best = from_starter[seat != game.starter]
        theirs = SolverMatch.objects.filter(game=game, player=game.player_ids[seat])
        theirs.update(choices=choices, best=best)

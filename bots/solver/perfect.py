"""The level Perfect."""

import random
from contextlib import suppress

from bots.rows import pack, stones_in_row
from bots.solver.book import EXACT_STONES, shipped_book
from bots.solver.estimates import move_estimates
from bots.solver.exact import Solver, UnfinishedError
from games.rules.mangala import STORES

# About half a second.
OFF_BOOK_NODES = 1_200_000


def store_lead(board: tuple[int, ...], side: int) -> int:
    return board[STORES[side]] - board[STORES[1 - side]]


def perfect_pit(solver: Solver, board: tuple[int, ...], side: int, rng: random.Random) -> int:
    """A pit from 1 to 6."""
    mine, theirs = pack(board, side)
    if not (mine and theirs):
        raise ValueError("the game is over")
    solver.age()
    return rng.choice(choices(solver, mine, theirs, store_lead(board, side))) + 1


def choices(solver: Solver, mine: int, theirs: int, lead: int) -> list[int]:
    """The pits that Perfect draws its move from."""
    if stones_in_row(mine + theirs) <= EXACT_STONES:
        return _best(solver, mine, theirs, lead)
    return shipped_book().pits(mine, theirs, lead) or _off_book(solver, mine, theirs, lead)


def _best(solver: Solver, mine: int, theirs: int, lead: int) -> list[int]:
    value, pits = solver.solve(mine, theirs)
    return pits if lead + value > 0 else solver.trickiest(mine, theirs, pits, value)


def _off_book(solver: Solver, mine: int, theirs: int, lead: int) -> list[int]:
    """The best that can be proved in the time, for a position that Perfect did not play into."""
    pits = [*move_estimates(mine, theirs, 6)]
    with suppress(UnfinishedError), solver.node_limit(OFF_BOOK_NODES):
        for goal in (-lead, 2 - lead):
            found = next((pit for pit in pits if solver.reaches(mine, theirs, pit, goal)), None)
            if found is None:
                break
            pits = pits[pits.index(found) :]
        return _best(solver, mine, theirs, lead)
    return pits[:1]

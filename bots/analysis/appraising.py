"""Values every pit of a position, in steps short enough to take turns. It loads the solver."""

import time
from contextlib import suppress

from bots.analysis.appraisal import Appraisal
from bots.rows import PITS, play, stones_in_row
from bots.solver.book import EXACT_STONES, shipped_book
from bots.solver.estimates import move_estimates
from bots.solver.exact import Solver, UnfinishedError

# The first step is the one that somebody waits for.
FIRST_NODES, STEP_NODES, LINE_NODES = 30_000, 250_000, 150_000
# Of processor time, so a busy server takes longer but finds as much.
MOST_S = 10.0
ESTIMATE_TURNS, LINE_TURNS = 7, 5
LINE_PLIES = 10


def advance(appraisal: Appraisal, solver: Solver) -> Appraisal:
    """A search that one step cuts short goes on from the solver's memory in the next."""
    rows, started_s = bytes.fromhex(appraisal.key), time.thread_time()
    mine, theirs = (int.from_bytes(row, "little") for row in (rows[:PITS], rows[PITS:]))
    first, best_before = not appraisal.gains, appraisal.best
    if first:
        solver.age()
        _look_up(appraisal, mine, theirs)
    if not first or stones_in_row(mine + theirs) <= EXACT_STONES:
        with suppress(UnfinishedError), solver.node_limit(FIRST_NODES if first else STEP_NODES):
            _solve(appraisal, mine, theirs, solver)
    gains, complete = appraisal.gains, len(appraisal.exact) == len(appraisal.gains)
    if complete and not appraisal.best:
        appraisal.best = max(gains, key=gains.__getitem__)
    if appraisal.best:
        appraisal.gains = {pit: min(gain, gains[appraisal.best]) for pit, gain in gains.items()}
    if first or complete or appraisal.best != best_before:
        _find_line(appraisal, mine, theirs, solver)
    appraisal.spent_s += time.thread_time() - started_s
    appraisal.done = complete or appraisal.spent_s >= MOST_S
    return appraisal


def _look_up(appraisal: Appraisal, mine: int, theirs: int) -> None:
    """The book's values, and estimates for the rest."""
    book = shipped_book()
    for pit, estimate in move_estimates(mine, theirs, ESTIMATE_TURNS).items():
        rows, gain, way = _after(mine, theirs, pit)
        appraisal.gains[pit + 1] = round(estimate)
        if known := book.opening(*rows) if rows else (0, 0):
            _note(appraisal, pit, gain + way * known[0])
    if known := book.opening(mine, theirs):
        appraisal.best = _note(appraisal, known[1], known[0])


def _solve(appraisal: Appraisal, mine: int, theirs: int, solver: Solver) -> None:
    if not appraisal.best and len(appraisal.exact) < len(appraisal.gains):
        value, pit = solver.value_and_pit(mine, theirs)
        appraisal.best = _note(appraisal, pit, value)
    for pit in [pit - 1 for pit in appraisal.gains if pit not in appraisal.exact]:
        rows, gain, way = _after(mine, theirs, pit)
        assert rows is not None
        _note(appraisal, pit, gain + way * solver.value(*rows))


def _note(appraisal: Appraisal, pit: int, gain: int) -> int:
    appraisal.gains[pit + 1] = int(gain)
    appraisal.exact.add(pit + 1)
    return pit + 1


def _after(mine: int, theirs: int, pit: int) -> tuple[tuple[int, int] | None, int, int]:
    """The next mover's rows, or None at the end; the move's gain; and 1 if it moves again."""
    mine, theirs, gain, again = play(mine, theirs, pit)
    if not mine:
        return None, gain, 0
    return ((mine, theirs), gain, 1) if again else ((theirs, mine), gain, -1)


def _find_line(appraisal: Appraisal, mine: int, theirs: int, solver: Solver) -> None:
    pits = [(appraisal.best or max(appraisal.gains, key=appraisal.gains.__getitem__)) - 1]
    proved, rows = int(bool(appraisal.best)), _after(mine, theirs, pits[0])[0]
    with solver.node_limit(LINE_NODES):
        while rows and len(pits) < LINE_PLIES:
            pit = _proved_pit(*rows, solver) if proved == len(pits) else None
            proved += pit is not None
            pits.append(next(iter(move_estimates(*rows, LINE_TURNS))) if pit is None else pit)
            rows = _after(*rows, pits[-1])[0]
    appraisal.line, appraisal.proved = "".join(str(pit + 1) for pit in pits), proved


def _proved_pit(mine: int, theirs: int, solver: Solver) -> int | None:
    try:
        return (shipped_book().opening(mine, theirs) or solver.value_and_pit(mine, theirs))[1]
    except UnfinishedError:
        return None

"""Judges a game's positions from the end backwards, in steps short enough to take turns.

The first look is exact up to `EXACT_STONES` in play and in the book's openings, and estimates the
rest. Then exact values are pushed back towards the start for as long as the time lasts, and after
them bare results, which cost less, as far as the move that decided the game.
"""

import time
from contextlib import suppress

from bots.review.findings import Finding, ReviewStage, Study, sign
from bots.rows import pack, stones_in_row
from bots.solver.book import EXACT_STONES, shipped_book
from bots.solver.estimates import move_estimates
from bots.solver.exact import Solver, UnfinishedError
from bots.solver.perfect import store_lead
from games.rules.mangala import Position

STEP_NODES = 600_000
STEP_S = 0.25
ESTIMATE_TURNS = 7
# What a review may have used, after its first look, by the end of each stage. It is processor
# time, so a review on a busy server takes longer but finds as much.
GAME_S = {ReviewStage.VALUES: 5.0, ReviewStage.RESULTS: 8.0}
TRIED_MOVE_S = {ReviewStage.VALUES: 1.2, ReviewStage.RESULTS: 2.0}


def advance(study: Study, solver: Solver) -> Study:
    """Does one step. A search that it cuts short goes on from the solver's memory in the next."""
    if not study.findings:
        solver.age()
    positions, started_s = study.positions(), time.thread_time()
    stage, finished = study.stage, False
    work = {
        ReviewStage.FIRST_LOOK: _first_look,
        ReviewStage.VALUES: _values,
        ReviewStage.RESULTS: _results,
    }[stage]
    with suppress(UnfinishedError), solver.node_limit(STEP_NODES):
        finished = work(study, positions, solver)
    if stage != ReviewStage.FIRST_LOOK:
        study.deep_s += time.thread_time() - started_s
        finished |= study.deep_s >= (TRIED_MOVE_S if study.first_ply else GAME_S)[stage]
    if finished:
        exact = all(finding.value is not None for finding in study.findings)
        study.stage = ReviewStage.DONE if exact else ReviewStage(stage + 1)
    return study


def _first_look(study: Study, positions: list[Position], solver: Solver) -> bool:
    started_s = time.monotonic()
    for position in positions[len(study.findings) :]:
        study.findings.append(_look(position, solver))
        if time.monotonic() - started_s > STEP_S:
            break
    return len(study.findings) == len(positions)


def _look(position: Position, solver: Solver) -> Finding:
    mine, theirs, lead = _rows_and_lead(position)
    if position.side is None:
        return Finding(lead, sign(lead))
    if opening := shipped_book().opening(mine, theirs):
        return Finding(lead + opening[0], sign(lead + opening[0]), opening[1] + 1)
    if stones_in_row(mine + theirs) <= EXACT_STONES:
        return _solve(position, solver)
    estimates = move_estimates(mine, theirs, ESTIMATE_TURNS).items()
    return Finding(estimates=[(pit + 1, lead + round(gain)) for pit, gain in estimates])


def _values(study: Study, positions: list[Position], solver: Solver) -> bool:
    for index, position in enumerate(positions):
        if study.findings[index].value is None:
            study.findings[index] = _solve(position, solver)
    return True


def _solve(position: Position, solver: Solver) -> Finding:
    mine, theirs, lead = _rows_and_lead(position)
    value, best = solver.value_and_pit(mine, theirs)
    return Finding(lead + value, sign(lead + value), best + 1)


def _results(study: Study, positions: list[Position], solver: Solver) -> bool:
    seen = set()
    for position, finding in zip(positions, study.findings, strict=True):
        if finding.result is None:
            finding.result, finding.pit = _result(position, finding, solver)
        seen.add(-finding.result if position.side else finding.result)
        if len(seen) > 1:
            break
    return True


def _result(position: Position, finding: Finding, solver: Solver) -> tuple[int, int]:
    mine, theirs, lead = _rows_and_lead(position)
    pits = [pit for pit, _ in finding.estimates]
    for result in (1, 0):
        for pit in pits:
            if solver.reaches(mine, theirs, pit - 1, result - lead):
                return result, pit
    return -1, pits[0]


def _rows_and_lead(position: Position) -> tuple[int, int, int]:
    """A finished game is seen from seat 0."""
    side = position.side or 0
    return *pack(position.board, side), store_lead(position.board, side)

from itertools import pairwise

import pytest

from bots.review import analysis
from bots.review.analysis import advance
from bots.review.findings import Finding, ReviewStage, Study, sign
from bots.review.verdicts import TurningPoint, turning_point, verdicts
from bots.rows import pack
from games.rules.mangala import MANGALA
from tests.bots.positions import lead, minimax, random_game, stones_in_play


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(analysis, "STEP_NODES", 50_000)
    monkeypatch.setattr(analysis, "GAME_S", {ReviewStage.VALUES: 0.05, ReviewStage.RESULTS: 0.2})


def steps(moves, solver):
    """Each step goes through the stored form, as in a server."""
    study = Study(moves)
    while study.stage != ReviewStage.DONE:
        study = Study.from_stored(advance(study, solver).stored())
        yield study


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("seed", range(4))
def test_results_arrive_from_the_end_and_what_is_called_exact_is(solver, seed):
    moves, told = random_game(seed), {}
    for study in steps(moves, solver):
        found = verdicts(study)
        assert [v.ply for v in found] == list(range(len(moves) + 1 - len(found), len(moves) + 1))
        for verdict in found:
            if verdict.exact:
                assert told.setdefault(verdict.ply, verdict.value) == verdict.value

    positions = study.positions()[::-1]
    assert (found[0].value, found[0].exact, found[0].pit) == (0, True, 5)
    assert not all(verdict.exact for verdict in found)
    for position, verdict in zip(positions, found, strict=True):
        stones = stones_in_play(position.board)
        assert verdict.exact or stones > 28
        if stones <= 9:
            assert verdict.value == minimax(position)
        if verdict.proved and 0 < stones <= 30:
            after = MANGALA.play(position, str(verdict.pit)).position
            side = after.side or 0
            best = (lead(after.board, side) + solver.value(*pack(after.board, side))) * (
                1 - 2 * side
            )
            assert best == verdict.value if verdict.exact else sign(best) == sign(verdict.value)
    for position, (before, after) in zip(positions, pairwise(found), strict=False):
        assert before.cost_exact == (before.exact and after.exact)
        if before.cost_exact:
            assert before.cost == (before.value - after.value) * (1 - 2 * position.side)


def study_of(moves, *findings):
    return Study(moves, findings=[*reversed(findings)])


def exact(value, pit=6):
    return Finding(value, sign(value), pit)


def guessed(value, result=None):
    return Finding(result=result, pit=result and 6, estimates=[(6, value)])


# In these games nobody gets an extra turn, so the starter moves at every even ply.
@pytest.mark.parametrize(
    ("study", "point"),
    [
        (study_of("11", exact(0), exact(0), exact(0)), None),
        (study_of("11", exact(0, 5), exact(8), exact(-2)), TurningPoint(0, 5, "draw", True)),
        (study_of("11", exact(0, 5), exact(8, 3), exact(0)), TurningPoint(1, 3, "win", True)),
        (study_of("11", exact(0, 5), guessed(1, 1), exact(-4)), TurningPoint(0, 5, "draw", True)),
        (study_of("11", exact(0, 5), guessed(3), exact(-4)), TurningPoint(0, 5, "draw", False)),
        (study_of("11", exact(0), guessed(0), exact(4)), TurningPoint(1, 6, "draw", False)),
        (study_of("11", exact(0), guessed(5), exact(0)), None),
    ],
)
def test_the_turning_point_is_the_last_change_and_exact_only_if_proved(study, point):
    assert turning_point(study, verdicts(study)) == point


def test_an_estimate_never_makes_a_move_better_than_the_best():
    study = study_of("11", exact(0), guessed(-9), guessed(7))
    assert [(v.value, v.cost, v.cost_exact) for v in verdicts(study)] == [
        (0, 0, False),
        (0, 7, False),
        (7, None, False),
    ]


def test_an_estimate_never_puts_a_cost_on_a_move_that_is_proved_best():
    study = study_of("1", exact(0, pit=1), guessed(5))
    assert [(v.value, v.exact, v.cost) for v in verdicts(study)] == [(0, True, 0), (0, False, None)]

"""The mistakes that a review opens with, and accuracy. Boards are worked out from the rules."""

import re

import pytest
from django.utils import translation

from bots.review.accuracy import Accuracy, accuracies
from bots.review.analysis import advance
from bots.review.findings import ReviewStage, Study
from bots.review.mistakes import Reason, mistakes, reason_for
from bots.review.verdicts import Verdict, verdicts
from games.tactics import sow
from tests.bots.positions import random_game
from tutorial.boards import drawn

ODD_PIT = drawn("4 2 2 2 2 0", "0 7 2 3 2 0", (11, 11))
FACING_EMPTY = drawn("0 0 0 2 0 2", "1 4 0 2 5 0", (16, 16))
CHAIN = drawn("1 7 1 2 1 1", "0 0 0 1 3 6", (10, 15))


@pytest.mark.parametrize(
    ("position", "played", "better", "reason"),
    [
        (ODD_PIT, 3, 2, Reason("open_to_capture", 8, (3, 6), target=2)),
        (FACING_EMPTY, 1, 5, Reason("open_to_capture", 6, (1, 1), target=5)),
        (drawn("0 0 5 5 0 1", "1 0 1 1 0 6", (13, 15)), 1, 6, Reason("capture", 6, (6,))),
        (drawn("0 0 0 0 0 1", "5 4 0 2 0 3", (18, 15)), 6, 1, Reason("emptied_theirs", 12, (6,))),
        (drawn("1 0 0 0 0 0", "1 0 1 2 2 9", (16, 16)), 1, 6, Reason("open_to_sweep", 15, (1, 6))),
        (drawn("4 4 4 4 4 4", "4 4 4 4 4 4", (0, 0)), 6, 4, Reason("extra_turn", 1, (4,))),
        (drawn("4 4 4 4 4 4", "4 4 4 4 4 4", (0, 0)), 6, 5, None),
        # Both moves leave the same pit open.
        (ODD_PIT, 3, 5, None),
    ],
)
def test_a_reason_is_what_the_better_move_does_differently(position, played, better, reason):
    assert reason_for(position, played, better, sowings=1) == reason


def test_only_a_stronger_player_is_expected_to_see_past_an_extra_turn():
    assert reason_for(CHAIN, 4, 5, sowings=1) == Reason("extra_turn", 1, (5,))
    assert reason_for(CHAIN, 4, 5, sowings=2) == Reason("capture", 8, (5, 6))
    race = drawn("3 2 0 4 2 1", "0 0 0 0 1 1", (14, 20))
    assert reason_for(race, 5, 6, sowings=3) == Reason("sweep", 11, (6, 5))


@pytest.mark.parametrize("seed", range(6))
def test_each_mistake_cost_something_and_its_line_does_what_its_words_say(solver, seed):
    study = Study(random_game(seed))
    while study.stage == ReviewStage.FIRST_LOOK:
        assert mistakes(study, verdicts(study)) == []
        advance(study, solver)
    found, positions = verdicts(study), study.positions()[::-1]
    with translation.override("en"):
        told = mistakes(study, found)
    sides = [positions[each.ply].side for each in told]
    assert 1 <= sides.count(0) <= 3
    assert 1 <= sides.count(1) <= 3
    for mistake in told:
        verdict, position = found[mistake.ply], positions[mistake.ply]
        assert verdict.cost >= (2 if verdict.cost_exact else 4)
        played, *numbers = map(int, re.findall(r"\d+", mistake.text))
        missed = "missed" in mistake.text
        assert played == int(study.moves[mistake.ply])
        assert mistake.line[0] == (verdict.pit if missed else played)
        for pit in mistake.line:
            last = sow(position, pit)
            position = last.after
        mover = positions[mistake.ply].side
        if not numbers:
            assert position.side == mover
            continue
        taken = last.capture if "capture" in mistake.text else last.sweep
        assert (taken.stones, taken.seat == mover) == (numbers[-1], missed)
        if "open to" in mistake.text:
            assert 7 * mover + numbers[0] - 1 in taken.holes
        if accuracies(study, found)[mover].percent < 80:
            assert len(mistake.line) <= 1 + (not missed)


def costing(*costs, exact=True):
    judged = [Verdict(ply, 0, True, True, 1, cost, exact) for ply, cost in enumerate(costs)]
    return [*judged, Verdict(len(costs), 0, True, True, None)]


def test_accuracy_halves_with_every_three_stones_and_follows_the_mover():
    # The starter's first move is an extra turn, so they make moves 1, 2, 4 and 6.
    study = Study("4111166")
    assert [each.side for each in study.positions()[:0:-1]] == [0, 0, 1, 0, 1, 0, 1]
    assert accuracies(study, costing(0, 6, 0, 6, 0, 0, 0)) == [
        Accuracy(62, True),
        Accuracy(100, True),
    ]
    assert accuracies(study, costing(*[0] * 7, exact=False))[0] == Accuracy(100, False)


def test_no_accuracy_for_two_moves_or_while_some_are_unjudged():
    assert accuracies(Study("1111"), costing(0, 0, 0, 0)) == [None, None]
    assert accuracies(Study("4111166"), costing(0, 0, 0, 0, 0, 0)) == [None, None]

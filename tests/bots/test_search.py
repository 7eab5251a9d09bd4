from functools import cache

import pytest

from bots.rows import pack
from bots.search import STONE, estimate, search
from games.rules.mangala import MANGALA, START, Position
from tests.bots.positions import lead, random_positions, stones_in_play
from tests.cases import read_cases


def search_all(position, plies=100, nodes=5_000_000):
    bonuses = {int(move) - 1: 0 for move in MANGALA.legal_moves(position)}
    return search(*pack(position.board, position.side), bonuses, plies, nodes)


@cache
def minimax(position, side, plies):
    """The lead of `side` at the end, or at the horizon. No limit if `plies` is None."""
    value = lead(position.board, side) * STONE
    if position.side is None:
        return value
    if plies == 0:
        sign = 1 if position.side == side else -1
        return value + sign * estimate(*pack(position.board, position.side))
    choose = max if position.side == side else min
    return choose(
        minimax(MANGALA.play(position, move).position, side, plies and plies - 1)
        for move in MANGALA.legal_moves(position)
    )


def assert_matches_minimax(found, position, plies):
    side = position.side
    best = minimax(position, side, plies)
    assert lead(position.board, side) * STONE + found.value == best
    after = MANGALA.play(position, str(found.pit + 1)).position
    assert minimax(after, side, plies and plies - 1) == best


def test_endings_match_plain_minimax():
    endings = [each for each in random_positions(60) if stones_in_play(each.board) <= 7]
    assert len(endings) > 50
    for position in endings:
        found = search_all(position)
        assert found.exact
        assert_matches_minimax(found, position, None)


@pytest.mark.parametrize("plies", [1, 2, 3])
def test_shallow_searches_match_plain_minimax(plies):
    for position in random_positions(3):
        assert_matches_minimax(search_all(position, plies), position, plies)


def test_finds_the_reference_values_of_solved_positions():
    cases = [case for case in read_cases("solved") if stones_in_play(case["board"]) <= 16]
    assert len(cases) > 50
    for case in cases:
        found = search_all(Position(tuple(case["board"]), case["side"]))
        assert found.exact
        assert lead(case["board"], case["side"]) + found.value / STONE == case["value"]
        assert found.pit + 1 in case["best"]


def test_running_out_of_nodes_keeps_the_last_finished_depth():
    start = Position(START, 0)
    for plies in range(1, 6):
        whole = search_all(start, plies, nodes=4000)
        cut = search_all(start, nodes=whole.nodes)
        assert (cut.pit, cut.value, cut.exact) == (whole.pit, whole.value, False)


def test_answers_without_any_nodes():
    assert search_all(Position(START, 0), nodes=0).pit == 3  # pit 4, the only extra turn


def test_a_bonus_wins_only_when_it_outweighs_the_difference():
    rows = pack(START, 0)
    gap = search(*rows, {3: 0}, 3, 1000).value - search(*rows, {0: 0}, 3, 1000).value
    assert search(*rows, {3: 0, 0: gap - 1}, 3, 1000).pit == 3
    assert search(*rows, {3: 0, 0: gap + 1}, 3, 1000).pit == 0

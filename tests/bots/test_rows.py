import pytest
from numba import njit

from bots.rows import pack, play, stones_in_pit, stones_in_row
from games.rules.mangala import MANGALA, START, Position
from tests.bots.positions import lead, random_positions
from tests.cases import read_cases


def assert_plays(board, side, pit, after, following):
    gain = lead(after, side) - lead(board, side)
    assert play(*pack(board, side), pit - 1) == (*pack(after, side), gain, following == side)


def test_plays_the_reference_moves():
    for case in read_cases("moves"):
        assert_plays(case["board"], case["side"], case["pit"], case["after"], case["next"])


def test_agrees_with_the_rules_on_every_move_of_random_games():
    for position in random_positions(100):
        for move in MANGALA.legal_moves(position):
            after = MANGALA.play(position, move).position
            assert_plays(position.board, position.side, int(move), after.board, after.side)


def test_agrees_with_the_rules_on_heaps_of_every_size():
    for pit in range(1, 7):
        for stones in range(1, 48):
            board = [0] * 14
            board[pit - 1], board[9], board[13] = stones, 1, 47 - stones
            after = MANGALA.play(Position(tuple(board), 0), str(pit)).position
            assert_plays(board, 0, pit, after.board, after.side)


def test_counts_the_stones_of_a_row():
    board = (1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 27, 0)
    assert [stones_in_row(row) for row in pack(board, 1)] == [27, 21]


@njit("int64(int64, int64, int64)")
def perft(mine, theirs, depth):
    if depth == 0:
        return 1
    sequences = 0
    for pit in range(6):
        if stones_in_pit(mine, pit):
            my_next, their_next, _, again = play(mine, theirs, pit)
            if not again:
                my_next, their_next = their_next, my_next
            sequences += perft(my_next, their_next, depth - 1)
    return sequences


@pytest.mark.slow
def test_counts_the_move_sequences_to_depth_eleven():
    cases = read_cases("perft")[:11]
    assert cases[-1]["depth"] == 11
    for case in cases:
        assert perft(*pack(START, 0), case["depth"]) == case["nodes"]

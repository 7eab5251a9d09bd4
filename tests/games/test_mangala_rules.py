import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.mangala import MANGALA, ExtraTurn, Position, Sown, Taken
from games.rules.protocol import IllegalMoveError, Outcome, replay
from tests.cases import read_cases


def south_plays(pit, *, north, south, stores=(0, 0)):
    """Rows are drawn as south sees them, so north's runs right to left."""
    return MANGALA.play(Position((*south, stores[0], *north[::-1], stores[1]), 0), str(pit))


def test_every_reference_move():
    for case in read_cases("moves"):
        played = MANGALA.play(Position(tuple(case["board"]), case["side"]), str(case["pit"]))
        assert played.position == Position(tuple(case["after"]), case["next"]), case


def test_every_reference_game():
    for case in read_cases("games"):
        final = replay(MANGALA, MANGALA.start(0), case["moves"]).position
        assert final == Position(tuple(case["final"]), None), case


def test_perft_to_depth_six():
    positions = [MANGALA.start(0)]
    for case in read_cases("perft")[:6]:
        positions = [
            MANGALA.play(position, move).position
            for position in positions
            for move in MANGALA.legal_moves(position)
        ]
        assert len(positions) == case["nodes"]


def test_first_stone_returns_and_last_in_store_gives_an_extra_turn():
    played = MANGALA.play(MANGALA.start(0), "4")
    assert played.effects == (Sown(0, 3, (3, 4, 5, 6)), ExtraTurn(0))


def test_single_stone_moves_to_next_pit():
    played = south_plays(1, north=[1, 1, 1, 1, 1, 1], south=[1, 2, 0, 0, 0, 0])
    assert played.effects == (Sown(0, 0, (1,)),)


def test_even_capture_counts_the_whole_pit():
    played = south_plays(6, north=[1, 1, 1, 1, 1, 5], south=[1, 0, 0, 0, 0, 3])
    assert played.effects[1:] == (Taken("even_capture", 0, (7,), 6),)


def test_empty_pit_capture_counts_the_movers_stone_too():
    played = south_plays(1, north=[1, 4, 1, 1, 1, 1], south=[2, 0, 0, 0, 0, 0])
    assert played.effects[1:] == (Taken("empty_capture", 0, (1, 11), 5),)


def test_last_stone_in_store_that_ends_the_game_is_no_extra_turn():
    played = south_plays(6, north=[0, 0, 2, 0, 0, 3], south=[0, 0, 0, 0, 0, 1], stores=(18, 24))
    assert played.effects[1:] == (Taken("swept", 0, (7, 10), 5),)
    assert MANGALA.outcome(played.position) == Outcome(None)


def test_capture_that_empties_the_opponents_row_hands_them_the_rest():
    played = south_plays(6, north=[0, 0, 0, 0, 0, 1], south=[9, 0, 0, 0, 0, 3], stores=(20, 15))
    assert played.effects[2] == Taken("swept", 1, (0, 5), 10)
    assert MANGALA.outcome(played.position) == Outcome(1)


@pytest.mark.parametrize("move", ["0", "7", "", "12", "a", "٣", " 2", "1"])
def test_illegal_moves_are_refused(move):
    with pytest.raises(IllegalMoveError):
        south_plays(move, north=[1, 1, 1, 1, 1, 1], south=[0, 1, 1, 1, 1, 1])


def board_after(board, effects):
    board = list(board)
    for effect in effects:
        if isinstance(effect, Sown):
            board[effect.source] = 0
            for hole in effect.holes:
                board[hole] += 1
        elif isinstance(effect, Taken):
            for hole in effect.holes:
                board[hole] = 0
            board[6 + 7 * effect.seat] += effect.stones
    return tuple(board)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(seed=st.integers(), starter=st.sampled_from([0, 1]))
def test_random_games_keep_48_stones_explain_every_change_and_end(seed, starter):
    rng, position = random.Random(seed), MANGALA.start(starter)
    for _ in range(400):
        if MANGALA.outcome(position):
            break
        played = MANGALA.play(position, rng.choice(MANGALA.legal_moves(position)))
        assert sum(played.position.board) == 48
        assert board_after(position.board, played.effects) == played.position.board
        position = played.position
    assert MANGALA.turn(position) is None
    assert MANGALA.legal_moves(position) == []
    assert sum(MANGALA.score(position)) == 48

from collections import Counter

import pytest

from games.rules.lines import FOUR_IN_A_ROW, TIC_TAC_TOE
from games.rules.protocol import IllegalMoveError, Outcome, replay


def after(rules, moves):
    return replay(rules, rules.start(0), moves).position


def test_tic_tac_toe_has_its_known_numbers_of_games():
    games, ended = Counter({TIC_TAC_TOE.start(0): 1}), Counter()
    while games:
        following = Counter()
        for position, count in games.items():
            if outcome := TIC_TAC_TOE.outcome(position):
                ended[outcome.winner] += count
            for move in TIC_TAC_TOE.legal_moves(position):
                following[TIC_TAC_TOE.play(position, move).position] += count
        games = following
    assert ended == {0: 131_184, 1: 77_904, None: 46_080}


def test_a_line_made_with_the_last_cell_wins_and_both_lines_are_marked():
    position = after(TIC_TAC_TOE, "253648791")
    assert position.board == "XXXXOOXOO"
    assert position.line == (0, 1, 2, 3, 6)
    assert TIC_TAC_TOE.outcome(position) == Outcome(0, "line")


@pytest.mark.parametrize(
    ("moves", "winner", "line"),
    [
        ("1122334", 0, (35, 36, 37, 38)),
        ("17272737", 1, (20, 27, 34, 41)),
        ("12233434474", 0, (17, 23, 29, 35)),
        ("76655454414", 0, (17, 25, 33, 41)),
        ("112244553", 0, (35, 36, 37, 38, 39)),
    ],
)
def test_four_in_any_direction_wins(moves, winner, line):
    position = after(FOUR_IN_A_ROW, moves)
    assert (FOUR_IN_A_ROW.outcome(position), position.line) == (Outcome(winner, "line"), line)


def test_a_line_does_not_wrap_round_the_edge():
    position = after(FOUR_IN_A_ROW, "1627637")
    assert position.board[33:37] == "XXXX"
    assert FOUR_IN_A_ROW.outcome(position) is None


def test_a_full_column_is_refused():
    position = after(FOUR_IN_A_ROW, "444444")
    assert FOUR_IN_A_ROW.legal_moves(position) == [*"123567"]
    with pytest.raises(IllegalMoveError):
        FOUR_IN_A_ROW.play(position, "4")


def test_a_full_board_without_a_line_is_a_draw():
    position = after(FOUR_IN_A_ROW, "111111222222333333544444455555666666777777")
    assert FOUR_IN_A_ROW.outcome(position) == Outcome(None, "full_board")

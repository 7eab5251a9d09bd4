import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings import glicko
from ratings.glicko import NEWCOMER, Strength
from tests.commands import ask

strengths = st.builds(Strength, st.floats(400, 3500), st.floats(45, 500), st.floats(0.01, 0.1))
SETTLED = Strength(1500, 50, 0.06)


def test_a_win_between_equals_is_as_the_formulas_give_by_hand():
    phi = 200 / 173.7178
    weight = 1 / math.sqrt(1 + 3 * phi**2 / math.pi**2)
    variance = 1 / (1 / phi**2 + weight**2 / 4)
    equal = Strength(1500, 200, 0.06)
    won = glicko.after_game(equal, equal, 1)
    assert won.rating == pytest.approx(1500 + 173.7178 * variance * weight / 2)
    assert won.deviation == pytest.approx(173.7178 * math.sqrt(variance))


@pytest.mark.parametrize("score", [0, 1])
def test_the_volatility_is_the_root_of_the_papers_equation(score):
    player, opponent = Strength(1300, 80, 0.07), Strength(2000, 60, 0.06)
    phi, other_phi = 80 / 173.7178, 60 / 173.7178
    weight = 1 / math.sqrt(1 + 3 * other_phi**2 / math.pi**2)
    expected = 1 / (1 + math.exp(weight * 700 / 173.7178))
    variance = 1 / (weight**2 * expected * (1 - expected))
    delta = variance * weight * (score - expected)
    square = glicko.after_game(player, opponent, score).volatility ** 2
    pull = square * (delta**2 - phi**2 - variance - square) / (phi**2 + variance + square) ** 2 / 2
    assert pull == pytest.approx(math.log(square / 0.07**2) / 0.75**2, abs=1e-6)
    assert (square > 0.07**2) == bool(score)


@settings(max_examples=200, derandomize=True, database=None)
@given(strengths, strengths)
def test_more_points_never_give_less_and_the_limits_hold(player, opponent):
    lost, drawn, won = (glicko.after_game(player, opponent, score) for score in (0, 0.5, 1))
    assert 400 <= lost.rating <= min(player.rating, drawn.rating)
    assert max(player.rating, drawn.rating) <= won.rating <= player.rating + 700.001
    for each in (lost, drawn, won):
        assert 45 <= each.deviation <= player.deviation + 1e-9
        assert each.volatility <= 0.1
        undone = glicko.without(each, before=player, after=each)
        assert vars(undone) == pytest.approx(vars(player))


def test_time_away_widens_the_deviation_up_to_a_newcomers():
    year = glicko.after_rest(SETTLED, 365)
    assert year.deviation == pytest.approx(math.hypot(50, 10.423 * math.sqrt(78.24)), abs=0.01)
    assert (year.provisional, glicko.after_rest(SETTLED, 500).provisional) == (False, True)
    assert glicko.after_rest(NEWCOMER, 365) == NEWCOMER


def test_the_command_rates_a_game_or_a_period_and_explains_bad_lines():
    line = {"a": vars(NEWCOMER), "b": vars(SETTLED), "score_of_a": 1}
    period = {"player": vars(SETTLED), "games": [{"rating": 1500, "deviation": 50, "score": 0.5}]}
    broken = [{"score_of_a": 2}, {"score_of_a": True}, {"b": None}, {"a": {"rating": "1500"}}]
    game, drawn, *errors = ask(["rate"], [line, period, *(line | each for each in broken)])
    assert game == {
        "a": vars(glicko.after_game(NEWCOMER, SETTLED, 1)),
        "b": vars(glicko.after_game(SETTLED, NEWCOMER, 0)),
    }
    assert drawn["player"]["rating"] == 1500
    assert [each["error"].split(" must")[0] for each in errors] == [
        *("score_of_a", "score_of_a", "b", "the rating of a")
    ]

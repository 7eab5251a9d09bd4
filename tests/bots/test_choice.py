import random
from itertools import chain

import pytest

from bots.choice import choose_pit
from bots.levels import LEVELS, PERFECT, SKILLS, draw_strength, level_of
from games.rules.mangala import MANGALA, START
from players.first_texts import BOTS
from players.models import BotLevel
from scripts.bench_bots import Bench
from scripts.bench_mistakes import bot, noisy, tally
from tests.bots.positions import random_positions, stones_in_play
from tests.cases import read_cases


def test_bands_cover_every_skill_once_and_released_strengths_keep_their_levels():
    assert sorted(chain(*LEVELS.values())) == sorted([*SKILLS, PERFECT])
    released = ["easy"] * 4 + ["medium"] * 4 + ["hard"] * 4 + ["perfect"]
    assert [level_of(strength) for strength in range(13)] == released
    assert list(LEVELS) == BotLevel.values == list(BOTS)


@pytest.mark.parametrize("level", LEVELS)
def test_draws_every_strength_of_the_band_and_no_other(level):
    rng = random.Random(1)
    assert {draw_strength(level, rng) for _ in range(100)} == set(LEVELS[level])


@pytest.mark.parametrize("strength", SKILLS)
def test_moves_are_legal(strength):
    rng = random.Random(strength)
    positions = list(random_positions(4))
    for position in rng.sample(positions, 4) if strength in LEVELS["hard"] else positions:
        pit = choose_pit(position.board, position.side, strength, rng)
        assert str(pit) in MANGALA.legal_moves(position)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_first_move_varies_with_the_seed_alone(level):
    def first_moves():
        return [choose_pit(START, 0, LEVELS[level][0], random.Random(seed)) for seed in range(12)]

    moves = first_moves()
    assert len(set(moves)) > 1
    assert first_moves() == moves


def test_hard_plays_small_endings_perfectly():
    rng = random.Random(1)
    cases = [case for case in read_cases("solved") if stones_in_play(case["board"]) <= 10]
    assert len(cases) > 20
    for case in cases:
        pit = choose_pit(tuple(case["board"]), case["side"], LEVELS["hard"][0], rng)
        assert pit in case["best"]


def test_the_weakest_bot_takes_a_huge_capture():
    board = (1, 0, 0, 0, 0, 3, 8, 23, 1, 1, 1, 1, 1, 8)
    assert {choose_pit(board, 0, LEVELS["1"][0], random.Random(seed)) for seed in range(50)} == {6}


def test_a_finished_game_has_no_move():
    with pytest.raises(ValueError, match="over"):
        choose_pit((0, 0, 0, 0, 0, 0, 24) * 2, 0, 0, random.Random(1))


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "least"),
    [
        *(("easy", "random", 200, 0.6), ("medium", "easy", 60, 0.75), ("hard", "medium", 4, 0.75)),
        *(("beginner", "1", 400, 0.65), ("easy", "1", 400, 0.62), ("4", "medium", 100, 0.62)),
        *(("5", "4", 60, 0.62), ("6", "5", 30, 0.62)),
    ],
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(stronger, weaker, games, least):
    assert Bench(seed=2).match(stronger, weaker, games).score >= least


def test_a_beginner_often_beats_easy():
    assert Bench(seed=2).match("beginner", "easy", 200).wins >= 80


@pytest.mark.slow
def test_a_bot_sees_the_large_captures_that_one_which_moves_at_random_misses(solver):
    easy, noise = (tally(solver, choose, games=400) for choose in (bot("easy"), noisy))
    assert easy["missed large"] == 0 < noise["missed large"]
    assert min(easy[kind] for kind in ("large", "missed small", "greedy", "missed threat")) > 10

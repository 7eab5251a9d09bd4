"""What the site relies on, of every game's rules."""

import json
import random

import pytest

from games.rules import RULES, replays
from games.rules.frames import frames_of
from games.rules.protocol import IllegalMoveError, other, replay
from games.titles import REASONS, TITLES
from tests.scripted import WON_GAMES

NEVER_MOVES = ["", " ", "0", "10", "-1", "01", "١", "1 ", "0000", "--", "Z0", "e2e4 ", "E2E4", "\0"]

pytestmark = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def random_game(rules, seed):
    chance = random.Random(seed)
    positions, moves = [rules.start(seed % 2)], []
    while legal := rules.legal_moves(positions[-1]):
        moves.append(chance.choice(legal))
        positions.append(rules.play(positions[-1], moves[-1]).position)
    return positions, moves


@pytest.mark.parametrize("starter", [0, 1])
def test_the_starter_moves_first_and_wins_the_known_game(rules, starter):
    start = rules.start(starter)
    assert (rules.turn(start), rules.outcome(start), rules.claim(start)) == (starter, None, None)
    assert rules.time_out(start, starter).winner == other(starter)
    assert rules.outcome(replay(rules, start, WON_GAMES[rules.key]).position).winner == starter


def test_random_games_end_and_keep_the_contract_at_every_ply(rules):
    for seed in range(4):
        positions, moves = random_game(rules, seed)
        for position, move in zip(positions, moves, strict=False):
            view = rules.view(position)
            played = rules.play(position, move)
            assert rules.outcome(position) is None
            assert played == rules.play(position, move)
            assert json.loads(json.dumps(view)) == rules.view(position)
            assert played.effects[0].view()["seat"] == rules.turn(position)
            assert len(move) <= 5
        end = positions[-1]
        assert (rules.turn(end), rules.claim(end)) == (None, None)
        assert rules.outcome(end).reason in {"", *REASONS}
        with pytest.raises(IllegalMoveError):
            rules.play(end, moves[-1])


def test_whatever_is_not_listed_as_legal_is_refused(rules):
    positions, moves = random_game(rules, 7)
    for position in positions[:12]:
        for move in {*NEVER_MOVES, *moves[:30]} - {*rules.legal_moves(position)}:
            with pytest.raises(IllegalMoveError):
                rules.play(position, move)


def test_remembered_positions_are_those_of_a_plain_replay(rules, monkeypatch):
    monkeypatch.setattr(replays, "KEPT", 8)
    monkeypatch.setattr(replays, "_kept", type(replays._kept)())
    chance = random.Random(1)
    games = [(seed % 2, *random_game(rules, seed)) for seed in (8, 9)]
    for _ in range(150):
        starter, positions, moves = chance.choice(games)
        plies = chance.randint(0, min(len(moves), 14))
        assert replays.played_after(rules, starter, moves[:plies]).position == positions[plies]
    assert 0 < len(replays._kept) <= 8


def test_it_has_a_title_and_a_frame_for_every_move(rules):
    moves = WON_GAMES[rules.key]
    frames = json.loads(json.dumps(frames_of(rules, 0, moves)))
    assert str(TITLES[rules.key])
    assert [bool(frame["effects"]) for frame in frames] == [False] + [True] * len(moves)

"""The browser's rules against the reference cases, and against Python's move by move."""

import json
import random

import pytest

from games.rules.mangala import MANGALA
from tests.cases import read_cases
from tests.javascript import node


def test_every_reference_move_and_game():
    moves, games = read_cases("moves"), read_cases("games")
    after = node.run(
        "mangala/rules.js", "(rules, cases) => cases.map(c => rules.play(c, c.pit).position)", moves
    )
    assert after == [{"board": case["after"], "side": case["next"]} for case in moves]
    final = node.run(
        "mangala/frames.js",
        "(frames, games) => games.map(game => frames.framesOf(0, [...game.moves]).at(-1).position)",
        games,
    )
    assert final == [{"board": case["final"], "side": None} for case in games]


def test_perft_to_depth_six():
    counts = node.run(
        "mangala/rules.js",
        """({ start, legalPits, play }) => {
          let positions = [start(0)];
          return [1, 2, 3, 4, 5, 6].map(() => {
            positions = positions.flatMap(at => legalPits(at).map(pit => play(at, pit).position));
            return positions.length;
          });
        }""",
    )
    assert counts == [case["nodes"] for case in read_cases("perft")[:6]]


@pytest.mark.slow
def test_three_thousand_seeded_games_agree_with_python_effects_included():
    rng, games, expected = random.Random(48), [], []
    for number in range(3000):
        position, moves, steps = MANGALA.start(number % 2), [], []
        while legal := MANGALA.legal_moves(position):
            moves.append(rng.choice(legal))
            played = MANGALA.play(position, moves[-1])
            position, effects = played.position, [effect.view() for effect in played.effects]
            board = list(position.board)
            steps.append([[int(pit) for pit in legal], board, board, position.side, effects])
        games.append([number % 2, moves])
        expected.append(steps)
    found = node.run(
        "mangala/frames.js",
        """async ({ framesOf }, games, beside) => {
          const { legalPits } = await import(beside("mangala/rules.js"));
          return JSON.stringify(JSON.parse(games).map(([starter, moves]) => {
            const frames = framesOf(starter, moves);
            return frames.slice(1).map(({ position, stones, effects }, ply) => [
              legalPits(frames[ply].position),
              position.board,
              stones.map(pile => pile.length),
              position.side,
              effects,
            ]);
          }));
        }""",
        json.dumps(games),
    )
    for game, ours, theirs in zip(games, json.loads(found), expected, strict=True):
        assert ours == theirs, game

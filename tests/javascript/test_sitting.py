"""The clock and the score of two players at one device, beside the server's."""

import random
from dataclasses import asdict
from datetime import timedelta
from itertools import product

import pytest

from games.clock import ANIMATION_ALLOWANCE, TIME_CONTROLS, Clock
from series.scoring import MatchScore, SetResult
from tests.javascript import node
from tests.scripted import T0

SETTINGS = {"rules": "mangala.1", "names": ["", ""], "control": None, "sets": 1, "bot": None}
PLAY = """(sittings, [settings, moves, takeBacks]) => {
  const sitting = sittings.newSitting(settings, 0);
  for (const [seat, atMs] of moves) {
    sitting.time_ms = atMs;
    sittings.addMove(sitting, seat, "1");
  }
  for (let taken = 0; taken < takeBacks; taken++) sittings.takeBack(sitting);
  return sitting.game;
}"""


def played(control, moves, take_backs=0, **settings):
    settings = SETTINGS | {"control": asdict(control)} | settings
    return node.run("local/sitting.js", PLAY, [settings, moves, take_backs])


@pytest.mark.parametrize("control", [TIME_CONTROLS["3+2"].doubled_for(1), TIME_CONTROLS["30s"]])
def test_clock_is_the_servers(control):
    lot, clock, moves, at_ms = random.Random(1), Clock.start(control), [], 0
    for seat in [0, 0, 1, *lot.choices((0, 1), k=20)]:
        at_ms += lot.randrange(9000)
        now = T0 + timedelta(milliseconds=at_ms)
        if len(moves) >= 3:
            clock = clock.after_move(seat, now)
        clock = clock.resume(now + ANIMATION_ALLOWANCE)
        moves.append((seat, at_ms))
    assert played(control, moves)["remaining_ms"] == list(clock.remaining_ms)


def test_take_back_restores_the_clocks_and_undoes_a_bots_answer_too():
    control = TIME_CONTROLS["3+2"]
    moves = [(0, 0), (1, 0), (0, 11_500), (1, 20_000), (0, 25_000), (1, 90_000)]
    game = played(control, moves, take_backs=2)
    assert (game["remaining_ms"], game["take_backs"]) == ([172_000, 175_000], [1, 1])
    game = played(control, moves, take_backs=1, bot={"seat": 1, "level": "easy"})
    assert (game["remaining_ms"], game["movers"]) == ([172_000, 180_000], [0, 1, 0, 1])


def test_every_match_is_scored_as_the_server_would():
    matches = [
        (sets, winners)
        for sets in (2, 3, 5)
        for done in range(sets + 1)
        for winners in product((0, 1, None), repeat=done)
    ]
    script = """({standing}, matches) => matches.map(([sets, winners]) => standing({
      settings: {sets}, game: {end: null}, earlier: winners.map((winner) => ({end: {winner}})),
    }))"""
    for (sets, winners), found in zip(
        matches, node.run("local/sitting.js", script, matches), strict=True
    ):
        score = MatchScore(sets, tuple(map(SetResult, winners)))
        assert found == {
            "score": [score.points(0), score.points(1)],
            "decided": score.decided,
            "leader": score.leader,
            "matchPoint": [seat for seat in (0, 1) if score.has_match_point(seat)],
        }


def test_damaged_sitting_is_passed_over():
    script = """async ({takeFromShelf, putOnShelf}, settings, beside) => {
      const {newSitting, addMove} = await import(beside("local/sitting.js"));
      globalThis.history = {};
      const damages = [
        () => {},
        (sitting) => (sitting.format = 2),
        (sitting) => (sitting.game.moves = ["9"]),
        (sitting) => (sitting.game.remaining_ms = []),
        (sitting) => (sitting.settings.names = null),
        (sitting) => (sitting.settings.rules = "chess.1"),
        (sitting) => (sitting.earlier = [7]),
      ];
      return damages.map((damage) => {
        const sitting = newSitting(settings, 0);
        addMove(sitting, 0, "1");
        damage(sitting);
        putOnShelf("local", sitting);
        return takeFromShelf("local") !== null;
      });
    }"""
    assert node.run("local/shelf.js", script, SETTINGS) == [True, *[False] * 6]


def test_clock_stands_while_nobody_can_play_and_a_flag_ends_the_game():
    script = """async ({LocalGame}, settings, beside) => {
      const {newSitting} = await import(beside("local/sitting.js"));
      let nowMs = 0;
      const nothing = () => {};
      Object.assign(globalThis, {history: {}, addEventListener: nothing, setInterval: nothing});
      globalThis.document = {hidden: false, addEventListener: nothing};
      performance.now = () => nowMs;
      const game = new LocalGame("local", newSitting(settings, 0));
      const wait = (seconds) => {
        for (let second = 0; second < seconds; second++) (nowMs += 1000), game.checkClock();
      };
      wait(100);
      for (const move of "11") game.play(move);
      game.pause(true), wait(100), game.pause(false);
      (document.hidden = true), wait(100), (document.hidden = false);
      (nowMs += 3_600_000), game.checkClock();
      wait(31);
      const before = game.playing;
      wait(1);
      return [before, game.state.outcome.ending, game.state.outcome.winner];
    }"""
    settings = SETTINGS | {"control": asdict(TIME_CONTROLS["30s"])}
    assert node.run("local/source.js", script, settings) == [True, "on_time", 1]

"""The bots of Tic-Tac-Toe, Four in a Row and chess."""

import random
import sys
from dataclasses import replace

import pytest

from bots.engines import EngineError, Turn, engine_for, uci
from bots.engines.tic_tac_toe import PLIES, best_moves
from bots.levels import LEVELS, LEVELS_OF
from bots.tools import chess_engine, tools_for
from games.rules import RULES
from games.rules.lines import TIC_TAC_TOE
from scripts.bench_other_bots import match

# It behaves as the first line of `moods` says, and that line is then used up.
FICKLE_ENGINE = """#!{python}
import os, pathlib, sys, time
moods = pathlib.Path({moods!r})
mood, *rest = moods.read_text().split() or ["well"]
moods.write_text(" ".join(rest))
if mood == "well":
    os.execv({real!r}, [{real!r}])
for line in sys.stdin:
    if mood == "mute":
        continue
    if line.startswith("go"):
        print("bestmove a1a8", flush=True) if mood == "cheats" else None
        sys.exit(1) if mood == "dies" else time.sleep(60)
    print({{"uci": "uciok", "isready": "readyok"}}.get(line.strip(), ""), flush=True)
"""


def fickle_engine(folder, *moods):
    path, script = folder / "moods", folder / "engine"
    path.write_text(" ".join(moods))
    script.write_text(
        FICKLE_ENGINE.format(python=sys.executable, moods=str(path), real=chess_engine())
    )
    script.chmod(0o755)
    return str(script)


@pytest.fixture(autouse=True)
def no_engine_left_running():
    yield
    uci.stop()


def move_of(key, level, moves, seed=0, **tools):
    turn = Turn(key, 0, tuple(moves), LEVELS[level][0])
    return engine_for(key).choose_move(turn, replace(tools_for(key), **tools), random.Random(seed))


@pytest.mark.parametrize("key", RULES)
def test_every_game_has_an_engine_whose_moves_are_legal(key):
    rules, rng = RULES[key], random.Random(1)
    for level in ("easy", "medium"):
        position, moves = rules.start(0), []
        while rules.turn(position) is not None and len(moves) < 60:
            moves.append(move_of(key, level, moves, rng.random()))
            position = rules.play(position, moves[-1]).position
    assert {"easy", "medium", "hard"} <= set(LEVELS_OF[key])


@pytest.mark.parametrize("bot", [0, 1])
def test_hard_loses_no_game_of_tic_tac_toe_whichever_move_it_draws(bot):
    (plies,) = PLIES["hard"]
    winners, waiting = [], [TIC_TAC_TOE.start(0)]
    for position in waiting:
        if outcome := TIC_TAC_TOE.outcome(position):
            winners.append(outcome.winner)
            continue
        mine = position.side == bot
        moves = best_moves(position, plies) if mine else TIC_TAC_TOE.legal_moves(position)
        waiting += [TIC_TAC_TOE.play(position, move).position for move in moves]
    assert set(winners) == {bot, None}


@pytest.mark.parametrize(
    ("moves", "needed"),
    [
        ("12131", "1"),  # three in a column
        ("11223", "4"),  # three in a row, from the edge
        ("1223433474", "4"),  # its own diagonal wins at once
    ],
)
@pytest.mark.parametrize("level", ["medium", "hard"])
def test_four_in_a_row_blocks_and_wins(level, moves, needed):
    assert {move_of("four_in_a_row.1", level, moves, seed) for seed in range(3)} == {needed}


def test_hard_stops_an_open_three_before_it_is_made():
    assert move_of("four_in_a_row.1", "hard", "445") in "36"


@pytest.mark.parametrize(
    ("key", "stronger", "weaker", "games"),
    [
        ("ttt.1", "medium", "easy", 60),
        ("four_in_a_row.1", "medium", "easy", 20),
        ("four_in_a_row.1", "hard", "depth-6", 2),
        ("chess.1", "medium", "easy", 4),
    ],
)
@pytest.mark.slow
def test_levels_rise(key, stronger, weaker, games):
    winners = match(key, stronger, weaker, games)
    assert winners[0] > 2 * winners[1]


@pytest.mark.parametrize("mood", ["dies", "hangs", "mute", "cheats"])
def test_an_engine_that_fails_is_ended_and_the_next_try_has_a_new_one(mood, tmp_path, monkeypatch):
    engine = fickle_engine(tmp_path, mood)
    with monkeypatch.context() as hurried:
        hurried.setattr(uci, "PATIENCE_S", 1)
        with pytest.raises(EngineError):
            move_of("chess.1", "easy", ["e2e4"], chess_engine=engine)
    (tmp_path / "moods").write_text("")
    assert move_of("chess.1", "hard", ["f2f3", "e7e5", "g2g4"], chess_engine=engine) == "d8h4"


@pytest.mark.one_database
@pytest.mark.slow
def test_a_game_outlives_its_engine(new_site, visit, tmp_path):
    site = new_site(MANGALA_CHESS_ENGINE=fickle_engine(tmp_path, "dies", "dies"))
    player = visit(site)
    game = player.start("/play/bot/", rules="chess.1", level="easy", clock="1+2")
    socket = player.connect(watch=game)
    if socket.latest("game")["starter"] == 0:
        assert socket.ask("move", game=game, ply=0, move="e2e4") is None
    state = socket.latest("game", lambda state: state["moves"] and state["turn"] == 0)
    assert state["outcome"] is None
    assert site.server.log.read_text().count("the chess engine failed") == 2

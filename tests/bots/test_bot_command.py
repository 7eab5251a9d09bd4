import subprocess
import sys

import pytest

from bots.levels import LEVELS
from tests.commands import MANGALA, ask, mangala
from tests.servers import clean_environment

FINISHED = [0, 0, 0, 0, 0, 0, 24] * 2


@pytest.mark.parametrize("level", LEVELS)
def test_answers_good_lines_and_explains_bad_ones(level):
    only_pits = [0, 3, 0, 0, 0, 0, 20, 0, 0, 0, 0, 5, 0, 20]
    start, over, broken, short, south, north = ask(
        ["bot", "--level", level],
        [
            {},
            {"board": FINISHED, "side": None},
            b"{",
            {"board": [4] * 12},
            {"board": only_pits},
            {"board": only_pits, "side": 1},
        ],
    )
    assert start in [{"pit": pit} for pit in range(1, 7)]
    assert over == {"error": "the game is over"}
    assert "JSON" in broken["error"]
    assert "14 whole numbers" in short["error"]
    assert (south, north) == ({"pit": 2}, {"pit": 5})


@pytest.mark.parametrize("arguments", [[], ["--level", "brutal"]])
def test_needs_a_known_level(arguments):
    done = mangala("bot", *arguments, typed=b"{}\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert "--level" in done.stderr


@pytest.mark.parametrize("command", ["bot", "solve", "make_book", "prove_book"])
def test_help_does_not_load_numba(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", MANGALA[-1], "help", command], capture_output=True
    )
    assert b"--verbosity" in done.stdout
    assert b"bots.levels" in done.stderr
    assert b"numba" not in done.stderr


@pytest.mark.parametrize("level", ["2", "7", "EASY"])
def test_a_named_level_also_answers_to_its_number(level):
    assert ask(["bot", "--level", level], [{}])[0]["pit"] in range(1, 7)


@pytest.mark.parametrize(
    ("rules", "moves", "winning", "over"),
    [
        ("ttt.1", [*"1425"], "3", [*"14253"]),
        ("four_in_a_row.1", [1, 2, 1, 2, 1, 2], "1", [*"1212121"]),
        ("chess.1", ["f2f3", "e7e5", "g2g4"], "d8h4", ["f2f3", "e7e5", "g2g4", "d8h4"]),
    ],
)
def test_other_games_are_given_as_moves(rules, moves, winning, over):
    lines = [{"moves": each} for each in (moves, over, [*moves, "0"], "14", [True])]
    won, *errors = ask(["bot", "--rules", rules, "--level", "hard"], lines)
    assert won == {"move": winning}
    words = [each["error"].split(":")[0].split(",")[0] for each in errors]
    assert words == ["the game is over", f"move {len(moves) + 1}", *["moves must be a list"] * 2]


def test_other_games_have_three_levels_and_chess_needs_an_engine(tmp_path):
    done = mangala("bot", "--rules", "ttt.1", "--level", "perfect")
    assert (done.returncode, "easy, medium, hard" in done.stderr) == (2, True)
    bare = clean_environment(MANGALA_CHESS_ENGINE="no-such-engine", MANGALA_DATA_DIR=str(tmp_path))
    done = mangala("bot", "--rules", "chess.1", "--level", "easy", env=bare)
    assert (done.returncode, "Install Stockfish" in done.stderr) == (1, True)

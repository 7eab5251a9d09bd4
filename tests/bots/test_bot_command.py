import subprocess
import sys

import pytest

from bots.levels import LEVELS
from tests.commands import MANGALA, ask, mangala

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

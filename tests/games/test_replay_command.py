import json
import subprocess

from tests.cases import read_cases
from tests.commands import MANGALA, ask

START = [4, 4, 4, 4, 4, 4, 0] * 2


def test_replays_the_reference_games_and_moves():
    games, moves = read_cases("games"), read_cases("moves")
    lines = games + [{**case, "moves": str(case["pit"])} for case in moves]
    assert ask(["replay"], lines) == [{"board": case["final"], "side": None} for case in games] + [
        {"board": case["after"], "side": case["next"]} for case in moves
    ]


def test_each_bad_line_gets_its_reason_and_the_next_is_read():
    finished = [0] * 6 + [24] + [0] * 6 + [24]
    bad = [
        (b"{", "valid JSON"),
        (b"[" * 5000, "valid JSON"),
        (b"\xff\xfe", "UTF-8"),
        (b"x" * 200_000, "longer than"),
        ([], "object"),
        ({"board": [4] * 12}, "14 whole numbers"),
        ({"board": [True, 7, *START[2:]]}, "14 whole numbers"),
        ({"board": [-1, 9, *START[2:]]}, "14 whole numbers"),
        ({"board": [4] * 14}, "48 stones"),
        ({"board": [0] * 6 + [24] + [4] * 6 + [0]}, "impossible"),
        ({"side": 2}, "side"),
        ({"side": 0.5}, "side"),
        (b'{"side": 1e999}', "side"),
        ({"side": True}, "side"),
        ({"side": None}, "side"),
        ({"move": "41"}, "moves must be"),
        ({"moves": 35}, "string"),
        ({"moves": "17"}, "move 2: a move is a pit"),
        ({"board": [0, 8, *START[2:]], "moves": "1"}, "pit 1 is empty"),
        ({"board": finished, "side": None, "moves": "1"}, "over"),
    ]
    *errors, last = ask(["replay"], [line for line, _ in bad] + [b'\xef\xbb\xbf{"side": 1}\r'])
    for (_, reason), answer in zip(bad, errors, strict=True):
        assert reason in answer["error"]
    assert last == {"board": START, "side": 1}


def test_blank_lines_get_no_answer_and_whole_numbers_may_have_a_point():
    floats = {"board": [float(stones) for stones in START], "side": 1.0}
    answers = ask(["replay"], [b"\xef\xbb\xbf", {"side": 0.0}, b" \t\r", floats, b"", b""])
    assert json.dumps(answers) == json.dumps([{"board": START, "side": side} for side in (0, 1)])


def test_answers_before_the_input_ends():
    with subprocess.Popen(
        [*MANGALA, "replay"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b'{"moves": "4"}\n')
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["side"] == 0

"""The shipped collection, and what finds and proves it."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from bots.choice import choose_pit
from games.rules.mangala import MANGALA, Position
from games.rules.protocol import replay
from puzzles import shipped
from puzzles.making.lines import refuted, solution
from puzzles.making.mistakes import from_mistakes
from puzzles.making.proving import fault_in
from puzzles.making.themes import captured, themes_of
from puzzles.puzzle import Puzzle, Refutation, Step
from puzzles.words import THEMES
from tests.commands import mangala
from tests.servers import clean_environment

# Pit 6 first gives an extra turn, and pit 3 then takes four and leaves the row empty.
ORDER_MATTERS = (0, 0, 1, 0, 0, 1, 20, 0, 0, 3, 0, 0, 1, 22)


def line(board, *steps):
    return Puzzle(board, "win", tuple(Step(each[0], each[1:], ()) for each in steps))


def own_positions(puzzle):
    return [before for before, _ in puzzle.walk() if before.side == 0]


def test_the_collection_is_large_varied_and_small():
    every = shipped.by_rating()
    assert len(every) == len(shipped.read(shipped.SHIPPED)) >= 5000
    assert shipped.SHIPPED.stat().st_size <= 300_000
    assert {sum(each.board) for each in every} == {48}
    passed = Counter(at.board[:6] + at.board[7:13] for each in every for at in own_positions(each))
    assert {passed[each.board[:6] + each.board[7:13]] for each in every} == {1}
    themes = Counter(theme for each in every for theme in each.themes)
    assert themes.keys() == THEMES.keys()
    assert min(themes.values()) >= 200
    assert all(each.themes for each in every)
    assert sum(len(each.moves) == 1 and each.rating < 600 for each in every) >= 200


def test_every_refutation_ends_in_their_capture_or_a_decided_game():
    for each in shipped.by_rating():
        for step, start in zip(each.steps, own_positions(each), strict=True):
            for wrong in step.wrong:
                before = replay(MANGALA, start, wrong.moves[:-1]).position
                last = MANGALA.play(before, wrong.moves[-1])
                decided = last.position.side is None or last.position.board[13] > 24
                assert decided or (before.side == 1 and captured(last)), (each.id, wrong)


def test_grabbing_the_most_solves_at_most_half():
    def grabs(puzzle):
        start = Position(puzzle.board, 0)
        stores = {m: MANGALA.play(start, m).position.board[6] for m in MANGALA.legal_moves(start)}
        assert len(stores) > 1
        return stores[puzzle.moves[0]] == max(stores.values())

    every = shipped.by_rating()
    assert sum(map(grabs, every)) <= len(every) / 2


def test_level_6_gets_the_hardest_wrong():
    def solves(puzzle):
        rng = random.Random(1)
        chosen = (choose_pit(at.board, 0, 20, rng) for at in own_positions(puzzle))
        return "".join(map(str, chosen)) == puzzle.answer

    every = shipped.by_rating()
    assert sum(map(solves, every[-20:])) <= 5
    assert sum(map(solves, every[:20])) >= 18


def test_a_seeded_sample_is_proved(solver):
    sample = random.Random(1).sample(shipped.by_rating(), 150)
    assert {each.id: fault for each in sample if (fault := fault_in(solver, each))} == {}


def test_the_solution_and_refutation_of_a_position_worked_out_by_hand(solver):
    found = refuted(solver, solution(solver, ORDER_MATTERS))
    assert (found.goal, found.moves) == ("win", "63")
    # Taking first lets the opponent empty their row, and sweep up pit 6: 24 each.
    assert found.steps[0].wrong == (Refutation("36", 0),)
    assert themes_of(found) == ("extra_turn", "empty_capture", "empty_row")


@pytest.mark.parametrize(
    "board",
    [
        (0, 0, 1, 0, 0, 1, 24, 0, 0, 3, 0, 0, 1, 18),  # both moves win
        (0, 0, 1, 0, 0, 1, 15, 0, 0, 3, 0, 0, 1, 27),  # both lose
        (0, 0, 1, 0, 0, 0, 21, 0, 0, 3, 0, 0, 1, 22),  # there is only one
    ],
)
def test_no_puzzle_without_a_choice_that_matters(solver, board):
    assert solution(solver, board) is None


@pytest.mark.parametrize(
    ("puzzle", "themes"),
    [
        (line((0, 0, 0, 1, 2, 2, 21, 1, 0, 0, 0, 0, 1, 20), "6", "5"), ("extra_turn",)),
        (line((1, 0, 0, 0, 3, 1, 20, 0, 0, 0, 0, 0, 3, 20), "6", "5"), ("extra_turn", "chain")),
        (line((1, 0, 0, 0, 0, 3, 20, 3, 0, 0, 0, 0, 1, 20), "6"), ("even_capture",)),
        # Their pit 5 would land in their empty pit 6, which faces the six stones.
        (line((6, 0, 0, 1, 0, 0, 21, 0, 0, 1, 1, 1, 0, 17), "1"), ("defence",)),
        (
            line((0, 0, 0, 2, 2, 0, 17, 1, 6, 0, 0, 0, 7, 13), "46", "4"),
            ("empty_capture", "sacrifice"),
        ),
    ],
)
def test_themes_come_from_what_the_solution_does(puzzle, themes):
    assert themes_of(puzzle) == themes


def test_the_proof_finds_each_kind_of_fault(solver):
    sound = refuted(solver, solution(solver, ORDER_MATTERS))
    sound = replace(sound, themes=themes_of(sound))
    first, last = sound.steps

    def with_first(**changes):
        return replace(sound, steps=(replace(first, **changes), last))

    faults = {
        None: sound,
        "it can be won": replace(sound, goal="draw"),
        "at step 1, pit 3 is not the one move that achieves the goal": with_first(right="3"),
        "at step 1, a refutation is missing or wrong": with_first(wrong=(Refutation("36", -2),)),
        "it has an illegal move": with_first(reply="1"),
        "its themes are not its solution's": replace(sound, themes=("chain",)),
    }
    assert [fault_in(solver, each) for each in faults.values()] == list(faults)


def test_a_mistake_becomes_a_puzzle_and_a_good_move_does_not(solver):
    assert from_mistakes(solver, [(ORDER_MATTERS, "6")]) == []
    (made,) = from_mistakes(solver, [(ORDER_MATTERS, "3")])
    puzzle = Puzzle.from_stored(made["puzzle"])
    assert (made["played"], puzzle.goal, puzzle.steps[0].right) == ("3", "win", "6")
    (made,) = from_mistakes(solver, [((0, 0, 1, 0, 0, 1, 24, 0, 0, 3, 0, 0, 1, 18), "3")])
    assert Puzzle.from_stored(made["puzzle"]).goal == "best"


def test_the_command_prints_each_puzzle():
    lines = [json.loads(each) for each in mangala("puzzles").stdout.splitlines()]
    assert [each["id"] for each in lines] == [each.id for each in shipped.by_rating()]
    assert list(lines[0]) == ["id", "board", "side", "goal", "moves", "themes", "rating"]
    assert {each["goal"] for each in lines} == {"win", "draw"}


@pytest.mark.slow
def test_mining_is_seeded_and_what_it_finds_is_proved(table_file, tmp_path):
    folder = str(table_file.folder.parent)
    env = clean_environment(MANGALA_DATA_DIR=folder, MANGALA_SOLVER_STONES=str(table_file.stones))
    files = [tmp_path / name for name in ("one", "another")]
    for file in files:
        assert mangala("mine_puzzles", file, "--games", 30, env=env).returncode == 0
    assert files[0].read_bytes() == files[1].read_bytes()
    first, *rest = shipped.read(files[0])
    assert mangala("prove_puzzles", files[0], env=env).stdout.startswith(f"All {len(rest) + 1} ")
    shipped.write(files[0], [replace(first, themes=())])
    failed = mangala("prove_puzzles", files[0], env=env)
    assert (failed.returncode, first.id in failed.stderr) == (1, True)

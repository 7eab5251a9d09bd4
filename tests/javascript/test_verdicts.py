"""What lessons and hints say about each move. The expectations were worked out from the rules."""

import json
import re
from dataclasses import asdict

import pytest

from games.rules.mangala import Position
from games.tactics import biggest_capture, biggest_sweep
from tests.cases import read_cases
from tests.javascript import node
from tutorial.boards import drawn
from tutorial.lessons import RULE_LESSONS
from tutorial.strategy import STRATEGY_LESSONS

RIGHT = None
STORE = "This move ended in your store, which gives an extra turn."
THEIRS = "This move ended in the opponent's pit, so the turn passed."
WENT_BACK = "The first stone went back into that pit, so it isn't empty."
LOST = "This move emptied your opponent's row, so they took your 12 stones."


def mine(pit):
    return f"This move ended in your pit {pit}, so the turn passed."


def odd(stones):
    return f"{THEIRS} It left {stones} stones there: an odd number, so no capture."


def nothing_across(pit):
    return f"This move ended in your empty pit {pit}, but the pit across was empty too."


# For each step, every legal pit: right, or wrong with this explanation.
EXPECTED = {
    "board": [{1: mine(4), 2: mine(5), 3: mine(6), 4: RIGHT, 5: RIGHT, 6: RIGHT}],
    "sowing": [
        {1: mine(4), 2: mine(3), 3: RIGHT, 4: mine(6), 5: mine(6), 6: STORE},
        {1: WENT_BACK, 2: WENT_BACK, 3: RIGHT, 4: WENT_BACK, 5: WENT_BACK, 6: WENT_BACK},
        {1: mine(2), 2: mine(4), 3: mine(4), 4: mine(5), 5: mine(6), 6: RIGHT},
    ],
    "extra-turn": [
        {1: mine(2), 2: mine(4), 3: mine(4), 4: RIGHT, 5: mine(6), 6: THEIRS},
        {1: mine(2), 2: mine(4), 3: mine(4), 4: mine(5), 5: RIGHT, 6: THEIRS},
    ],
    "even-pit": [
        {1: mine(2), 2: mine(4), 3: mine(4), 4: mine(5), 5: odd(3), 6: RIGHT},
        {2: mine(3), 3: mine(4), 4: RIGHT, 5: mine(6), 6: RIGHT},
    ],
    "empty-pit": [{1: mine(2), 2: RIGHT, 4: nothing_across(5), 6: THEIRS}],
    "ending": [
        {5: mine(6), 6: RIGHT},
        {5: RIGHT},
        {1: nothing_across(5), 2: nothing_across(5), 4: nothing_across(5), 6: RIGHT},
        {1: RIGHT, 2: RIGHT, 4: RIGHT, 6: LOST},
    ],
}


@pytest.mark.django_db
def test_every_legal_move_of_every_step_gets_its_verdict_and_explanation(client):
    lessons = re.search('<script id="lessons".*?>(.*?)</script>', client.get("/learn/").text)[1]
    found = node.run(
        "tutorial/verdict.js",
        """async ({ fulfils, explain }, lessons, beside) => {
          const { firstFrame, nextFrame } = await import(beside("mangala/frames.js"));
          const { legalPits } = await import(beside("mangala/rules.js"));
          return lessons.map(({ slug, steps }) => [slug, steps.map((step) => {
            let frame = firstFrame(step.position);
            if (step.opponent_pit) frame = nextFrame(frame, step.opponent_pit);
            return legalPits(frame.position).map((pit) => {
              const after = nextFrame(frame, pit);
              return [pit, fulfils(step, after) ? null : explain(step, after)];
            });
          })]);
        }""",
        json.loads(lessons),
    )
    verdicts = {slug: [dict(step) for step in steps] for slug, steps in found}
    for lesson in STRATEGY_LESSONS:
        for problem, said in zip(lesson.steps, verdicts.pop(lesson.topic.slug), strict=True):
            assert [pit for pit in said if said[pit] is RIGHT] == [problem.best_pit]
            assert all(said[pit] for pit in problem.values if pit != problem.best_pit)
    assert verdicts == EXPECTED
    for steps in verdicts.values():
        assert all(RIGHT in step.values() for step in steps)
        assert any(verdict is not RIGHT for verdict in steps[0].values())
    assert any(step.opponent_pit for lesson in RULE_LESSONS for step in lesson.steps)


def test_hints_and_commentary_say_what_each_reference_move_does():
    cases = read_cases("moves")
    said = node.run(
        "tutorial/advice.js",
        """async ({ hintsFor, commentOn }, cases, beside) => {
          const { firstFrame, nextFrame } = await import(beside("mangala/frames.js"));
          return cases.map(({ board, side, pit }) => {
            const after = nextFrame(firstFrame({ board, side }), pit);
            const hint = hintsFor({ board, side }).get(pit) ?? "";
            return [hint, commentOn(after, side), commentOn(after, 1 - side)];
          });
        }""",
        cases,
    )
    for case, (hint, mine, bots) in zip(cases, said, strict=True):
        kind, ends = case["kind"], case["next"] is None
        assert ("Extra turn" in hint) == ("extra_turn" in kind and not ends), case
        assert ("Captures" in hint) == ("_capture" in kind), case
        assert ("Ends the game" in hint) == ("the game is over" in mine) == ends, case
        if "Extra turn" in hint:
            assert mine == "Your last stone landed in your store: you play again."
            assert bots == "The bot's last stone landed in its store: it plays again."
        if "_capture" in kind and not ends:
            store, source = 6 + 7 * case["side"], case["pit"] - 1 + 7 * case["side"]
            stones = case["board"][source]
            sown_there = (stones + 13 - (store - source) - 1) // 13 if stones > 1 else 0
            captured = case["after"][store] - case["board"][store] - sown_there
            assert hint == f"Captures {captured}", case
            if "even" in kind:
                assert mine == f"You captured {captured} stones from an even pit."
            else:
                assert bots == f"The bot landed in an empty pit and captured {captured} stones."


def test_warnings_agree_with_the_python_rules_on_every_reference_position():
    cases = read_cases("moves")[::3]
    said = node.run(
        "tutorial/dangers.js",
        """({ dangersOf }, cases) =>
          cases.map(({ board, side, pit }) => dangersOf({ board, side }).get(pit)?.stones ?? 0)""",
        cases,
    )
    for case, stones in zip(cases, said, strict=True):
        after, most = Position(tuple(case["after"]), case["next"]), 0
        if after.side == 1 - case["side"]:
            capture, sweep = biggest_capture(after, sowings=3), biggest_sweep(after, sowings=3)
            most = max(capture.captured if capture else 0, sweep.sweep.stones if sweep else 0)
        assert stones == most, case
    assert 0 < said.count(0) < len(said)


def test_warnings_name_the_capture_and_the_pits_under_threat():
    boards = [
        (drawn("4 2 2 2 2 0", "0 7 2 3 2 0", (11, 11)), 3),
        (drawn("0 0 0 2 0 2", "1 4 0 2 5 0", (16, 16)), 1),
        (drawn("1 0 0 0 0 0", "1 0 1 2 2 9", (16, 16)), 1),
        (drawn("3 3 0 0 0 0", "0 5 2 0 2 0", (16, 17)), 3),
    ]
    said = node.run(
        "tutorial/dangers.js",
        """({ dangersOf, nameDanger, threatenedHoles }, boards) => boards.map(([position, pit]) =>
          [nameDanger(dangersOf(position).get(pit)), threatenedHoles(position)])""",
        [(asdict(position), pit) for position, pit in boards],
    )
    assert said == [
        ["The bot could make your pit 2 even and take 8.", [1]],
        ["The bot could land across from your pit 5 and take 6.", [4]],
        ["The bot could empty its row and take your last 15.", []],
        ["The bot could make your pit 2 even and take 6. It has an extra turn first.", [1]],
    ]

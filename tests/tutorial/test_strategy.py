"""Every claim of the strategy lessons: values by the solver, and words by the rules."""

import pytest
from django.utils import translation

from bots.rows import pack
from bots.solver.book import shipped_book
from games.rules.mangala import MANGALA, Position
from games.tactics import biggest_capture, biggest_sweep, legal_pits, sow, turns
from tests.bots.conftest import solver, table_file  # noqa: F401
from tests.bots.positions import lead, stones_in_play
from tutorial import ideas
from tutorial.answers import numbers_of, right_pits, step_view
from tutorial.strategy import STRATEGY_LESSONS

PROBLEMS = {
    f"{lesson.topic.slug}-{number}": problem
    for lesson in STRATEGY_LESSONS
    for number, problem in enumerate(lesson.steps, start=1)
}
each_problem = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)


@pytest.fixture
def values(solver):  # noqa: F811
    """Each pit's final lead for the learner. The opening's were solved when the book was made."""

    def value(position):
        board, side = position.board, position.side
        if side is None:
            return lead(board, 0)
        rows = pack(board, side)
        in_book = stones_in_play(board) > 32
        gain = shipped_book().opening(*rows)[0] if in_book else solver.value(*rows)
        return lead(board, 0) + (-gain if side else gain)

    return lambda position: {pit: value(sow(position, pit).after) for pit in legal_pits(position)}


def test_there_are_nine_lessons_of_at_least_three_separate_positions():
    assert len(STRATEGY_LESSONS) == 9
    for lesson in STRATEGY_LESSONS:
        reached = {sow(each.asked, each.best_pit).after for each in lesson.steps}
        assert len({each.asked for each in lesson.steps if each.position not in reached}) >= 3
        assert step_view(lesson.steps[0])["wrong"]


@each_problem
def test_the_aim_singles_out_the_one_best_move(problem, values):
    exact = values(problem.asked)
    assert (sum(problem.position.board), problem.asked.side) == (48, 0)
    assert problem.values == exact
    best = [pit for pit in exact if exact[pit] == max(exact.values())]
    assert right_pits(problem) == best == [problem.best_pit]


def test_a_plan_is_shown_against_the_best_defence(values):
    answers = [
        problem
        for problem in PROBLEMS.values()
        if problem.opponent_pit and problem.idea is ideas.COLLECT
    ]
    assert answers
    for problem in answers:
        exact = values(problem.position)
        assert exact[problem.opponent_pit] == min(exact.values())


@each_problem
def test_the_verdicts_say_what_the_values_and_the_replies_do(problem):
    with translation.override("en"):
        view = step_view(problem)
    best = problem.values[problem.best_pit]
    others = [problem.values[pit] for pit in view["wrong"]]
    assert {
        "": not others,
        "No other move wins against best play.": best > 0 and all(v <= 0 for v in others),
        "Every other move loses to best play.": best == 0 and all(v < 0 for v in others),
        "No other move is as good.": all(v < best for v in others),
    }[view["proof"]]
    for pit, answer in view["wrong"].items():
        assert answer["cost"] == f"With best play, it costs {best - problem.values[pit]} stones."
        last = sow(problem.asked, pit)
        for reply in answer["reply"]:
            assert last.after.side == 1
            last = sow(last.after, reply)
        match problem.idea.aim:
            case "defend":
                assert last.capture.seat == 1
                assert answer["why"] == f"Now your opponent captures {last.captured}."
            case "sure_capture":
                assert answer["reply"]
                assert last.after.side != 1
                assert not any(turn.capture for turn in turns(last.after))
            case "keep_them_busy":
                assert last.sweep.seat == 1
                assert answer["why"].endswith(f"takes your last {last.sweep.stones}.")


class Facts:
    """A problem and its right move, for the claims below."""

    def __init__(self, problem):
        self.problem, self.position, self.pit = problem, problem.asked, problem.best_pit
        self.board, self.numbers = self.position.board, numbers_of(problem)
        self.move = sow(self.position, self.pit)
        self.after, self.again = self.move.after.board, self.move.after.side == 0
        self.holes = MANGALA.play(self.position, str(self.pit)).effects[0].holes
        moves = {pit: sow(self.position, pit) for pit in legal_pits(self.position)}
        self.extra = [pit for pit, move in moves.items() if move.after.side == 0]
        self.captures = [move.captured for move in moves.values() if move.capture]
        self.target = self.numbers.get("target", 0) - 1

    def took(self, kind=None):
        right = self.move.captured == self.numbers["count"] == max(self.captures)
        return right and kind in (None, self.move.capture.type)

    def threatened(self, kind):
        theirs = Position(self.board, 1)
        return (kind, self.numbers["threat"]) in [
            (capture.type, capture.stones)
            for capture in (sow(theirs, pit).capture for pit in legal_pits(theirs))
            if capture and self.target in capture.holes
        ]

    def target_is_safe(self):
        captures = [turn.capture for turn in turns(self.move.after) if turn.capture]
        return not any(self.target in capture.holes for capture in captures)

    def fled(self):
        return self.pit - 1 == self.target and self.board[self.target] == max(self.board[:6])

    def sure_of(self, kind):
        answers = [turn.after for turn in turns(self.move.after)]
        ways = [[turn.capture.type for turn in turns(each) if turn.capture] for each in answers]
        return self.move.after.side == 1 and all(ways) and any(kind in way for way in ways)

    def slowed_them(self):
        was_near = biggest_sweep(Position(self.board, 1))
        return was_near and 7 in self.holes and not any(t.sweep for t in turns(self.move.after))


CLAIMS = {
    "COUNT_TO_STORE": lambda f: f.extra == [f.pit] and f.pit + f.numbers["lifted"] == 8,
    "COUNT_ACROSS": lambda f: len(f.captures) == 1 and f.took("even_capture"),
    "COUNT_BOTH": lambda f: len(f.captures) > 1 and f.took("empty_capture"),
    "START_CHAIN": lambda f: (
        len(f.extra) > 1
        and f.pit == max(f.extra)
        and any(len(turn.pits) > 1 for turn in turns(f.move.after))
    ),
    "GO_ON_CHAIN": lambda f: f.again,
    "CHAIN_TO_CAPTURE": lambda f: (
        f.again and biggest_capture(f.move.after).captured == f.numbers["count"] > max(f.captures)
    ),
    "COLLECT": lambda f: f.took(),
    "AIM_AT_EVEN": lambda f: f.sure_of("even_capture") and f.board[f.holes[-1]] > 0,
    "DIG_A_PIT": lambda f: f.sure_of("empty_capture") and f.after[f.pit - 1] == 0,
    "FLEE_EVEN": lambda f: f.threatened("even_capture") and f.fled(),
    "EVEN_IT_UP": lambda f: (
        f.threatened("even_capture")
        and f.after[f.target] == f.board[f.target] + 1
        and f.after[f.target] % 2 == 0
        and f.target_is_safe()
    ),
    "FLEE_EMPTY": lambda f: f.threatened("empty_capture") and f.fled() and f.target_is_safe(),
    "FILL_THEIRS": lambda f: (
        f.threatened("empty_capture")
        and f.pit - 1 != f.target
        and f.board[12 - f.target] == 0 < f.after[12 - f.target]
        and f.target_is_safe()
    ),
    "SPOIL_COUNT": lambda f: (
        f.threatened("empty_capture")
        and f.holes.count(6 + biggest_capture(Position(f.board, 1)).pits[0]) == 1
        and f.after[12 - f.target] == 0
        and f.target_is_safe()
    ),
    "REACH_FAR": lambda f: f.took("even_capture") and f.holes[-1] == 12,
    "COME_AROUND": lambda f: f.took("empty_capture") and f.move.capture.holes[1] in f.holes,
    "MAKE_ROOM": lambda f: (
        f.sure_of("empty_capture")
        and MANGALA.play(f.position, "6").effects[0].holes[-1] == f.pit - 1
        and f.after[f.pit - 1] == 0
    ),
    "SPEND_IN_TIME": lambda f: f.slowed_them() and f.numbers["lifted"] == max(f.board[:6]),
    "RUN_OUT": lambda f: f.again and biggest_sweep(f.move.after),
    "LAST_STONE": lambda f: (
        (f.move.sweep.seat, f.move.sweep.stones) == (0, f.numbers["count"]) and f.after[6] > 24
    ),
    "FEED_THEM": lambda f: f.slowed_them(),
    "FIRST_MOVE": lambda f: (
        f.holes[-2:] == (6, 7)
        and not f.again
        and [value for value in f.problem.values.values() if value >= 0] == [0]
    ),
    "SAME_ANSWER": lambda f: f.pit == f.problem.opponent_pit == 5 and f.holes[-2:] == (6, 7),
    "PUNISH": lambda f: f.again and f.captures and f.problem.values[f.pit] > 0,
}


@each_problem
def test_the_words_are_true_of_the_position(problem):
    (name,) = [name for name, idea in vars(ideas).items() if idea is problem.idea]
    assert CLAIMS[name](Facts(problem)), name


@pytest.mark.parametrize(("word", "kind"), [("even", "even_capture"), ("empty", "empty_capture")])
def test_each_attack_ends_in_its_own_kind_of_capture(word, kind):
    made = [
        sow(problem.asked, problem.best_pit).capture.type
        for name, problem in PROBLEMS.items()
        if name.startswith(f"{word}-attack") and problem.idea is ideas.COLLECT
    ]
    assert made == [kind] * 3

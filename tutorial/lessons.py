"""The rule lessons, as data. The browser plays and judges them: static/js/tutorial/verdict.js."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from django.utils.translation import gettext_lazy as _

from games.rules.mangala import MANGALA, STORES, Position
from tutorial import topics
from tutorial.boards import drawn
from tutorial.strategy import STRATEGY_LESSONS, StrategyLesson

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What a move must do. No goal names a pit to play.
Goal = Literal[
    "reach_target",
    "end_in_target",
    "leave_pit_empty",
    "go_around",
    "extra_turn",
    "even_capture",
    "empty_capture",
    "take_the_rest",
    "play_on",
]


@dataclass(frozen=True)
class Step:
    position: Position
    goal: Goal
    task: "StrOrPromise"
    praise: "StrOrPromise"
    tip: "StrOrPromise"
    target: int | None = None
    """A hole that is marked on the board."""
    opponent_pit: int | None = None
    """A scripted move that comes before the learner's."""


@dataclass(frozen=True)
class Lesson:
    topic: topics.Topic
    steps: tuple[Step, ...]


_BOARD = (
    Step(
        MANGALA.start(0),
        "reach_target",
        _("Pick a pit in the bottom row. Its stones move right: get one into your store."),
        _("Well done! That stone is in your store, and nobody can take it."),
        _("Try a pit closer to your store."),
        target=STORES[0],
    ),
)
_SOWING = (
    Step(
        drawn("3 4 2 4 3 4", "4 2 3 3 2 1", (7, 6)),
        "end_in_target",
        _("Make your last stone land in the marked pit. The first stone goes back!"),
        _("Yes! The first stone went back into its pit, and the others moved on."),
        _("Count the pit you pick as the first one."),
        target=4,
    ),
    Step(
        drawn("3 4 2 4 3 4", "3 2 1 2 2 3", (8, 7)),
        "leave_pit_empty",
        _("Find the move that leaves one of your pits empty."),
        _("Right! A single stone doesn't go back: it moves to the next pit."),
        _("Look for a pit with just one stone."),
    ),
    Step(
        drawn("2 1 3 2 1 2", "2 3 2 2 2 10", (8, 8)),
        "go_around",
        _("Sow all the way around, back to your own side. Watch your opponent's store."),
        _("Great! Your store got a stone, and your opponent's store was skipped."),
        _("You need a pit with lots of stones."),
    ),
)
_EXTRA_TURN = (
    Step(
        drawn("4 3 4 2 4 4", "2 3 2 4 2 3", (5, 6)),
        "extra_turn",
        _("End your move in your store."),
        _("Well done! Your last stone landed in your store, so you play again."),
        _("Count from each pit to your store."),
    ),
    Step(
        drawn("4 3 4 2 4 4", "2 3 2 1 3 4", (6, 6)),
        "extra_turn",
        _("It's your turn again. Can you end in your store once more?"),
        _("Two in a row! And it is still your turn."),
        _("Count from each pit to your store."),
    ),
)
_EVEN_PIT = (
    Step(
        drawn("3 2 4 1 5 2", "2 3 2 2 4 4", (7, 7)),
        "even_capture",
        _("End in one of your opponent's pits, and make its number even."),
        _("Captured! 5 and your 1 make 6, so all 6 went into your store."),
        _("Aim for a pit with 1, 3 or 5 stones."),
    ),
    Step(
        drawn("3 2 2 3 1 4", "3 2 2 6 2 5", (7, 6), side=1),
        "even_capture",
        _("Your opponent made your pit even and took 4 stones. Now capture one of theirs!"),
        _("Got it! Both players can capture like this."),
        _("Aim for a pit with 1, 3 or 5 stones."),
        opponent_pit=6,
    ),
)
_EMPTY_PIT = (
    Step(
        drawn("3 2 6 4 0 4", "2 2 0 2 0 3", (10, 10)),
        "empty_capture",
        _("End in an empty pit of yours that has stones across from it."),
        _("Captured! You took the 6 stones across, and your own stone too."),
        _("Which empty pit is across from the big pile?"),
    ),
)
_ENDING = (
    Step(
        drawn("3 2 0 4 2 1", "0 0 0 0 1 1", (14, 20)),
        "extra_turn",
        _("You are behind, but an empty row will win. First, get an extra turn."),
        _("Good! You have one stone left, and you play again."),
        _("Which stone is next to your store?"),
    ),
    Step(
        drawn("3 2 0 4 2 1", "0 0 0 0 1 0", (15, 20)),
        "take_the_rest",
        _("Now empty your row, and watch who gets the other stones."),
        _("You win, 28 to 20! Your row was empty, so you took all the stones that were left."),
        _("Play your last stone."),
    ),
    Step(
        drawn("0 0 0 0 0 1", "5 4 0 2 0 3", (18, 15)),
        "even_capture",
        _("It works for your opponent too. Capture their last stone, and see what happens."),
        _("Surprise! Their row was empty, so they took all 12 of your stones and won."),
        _("Which of your pits reaches their side?"),
    ),
    Step(
        drawn("0 0 0 0 0 1", "5 4 0 2 0 3", (18, 15)),
        "play_on",
        _("Here is that board again. This time, move without emptying their row."),
        _("Smart! The game goes on. Now you know how a game ends."),
        _("Leave their last stone alone."),
    ),
)

RULE_LESSONS = (
    Lesson(topics.BOARD, _BOARD),
    Lesson(topics.SOWING, _SOWING),
    Lesson(topics.EXTRA_TURN, _EXTRA_TURN),
    Lesson(topics.EVEN_PIT, _EVEN_PIT),
    Lesson(topics.EMPTY_PIT, _EMPTY_PIT),
    Lesson(topics.ENDING, _ENDING),
)
# Stored progress names a lesson by its slug, which therefore never changes.
LESSONS: tuple[Lesson | StrategyLesson, ...] = (*RULE_LESSONS, *STRATEGY_LESSONS)

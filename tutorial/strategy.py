"""The strategy lessons, as data. tests/tutorial/test_strategy.py proves them with the solver."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.rules.mangala import MANGALA, Position
from games.tactics import sow
from tutorial import ideas
from tutorial.boards import drawn
from tutorial.ideas import Idea
from tutorial.topics import Topic


@dataclass(frozen=True)
class Problem:
    position: Position
    idea: Idea
    values: dict[int, int]
    """For each legal pit, the learner's final lead if both sides then play perfectly."""
    opponent_pit: int | None
    """A scripted move that comes before the learner's."""

    @property
    def asked(self) -> Position:
        """The position in which the learner chooses."""
        return sow(self.position, self.opponent_pit).after if self.opponent_pit else self.position

    @property
    def best_pit(self) -> int:
        return max(self.values, key=self.values.__getitem__)


@dataclass(frozen=True)
class StrategyLesson:
    topic: Topic
    steps: tuple[Problem, ...]


def _line(position: Position, *moves: int | tuple[Idea, str]) -> tuple[Problem, ...]:
    """A number is the opponent's pit. The learner's move has six values, a dot for an empty pit."""
    problems, scripted = [], None
    for move in moves:
        if isinstance(move, int):
            scripted = move
            continue
        idea, row = move
        values = {pit: int(each) for pit, each in enumerate(row.split(), start=1) if each != "."}
        problem = Problem(position, idea, values, scripted)
        problems.append(problem)
        position, scripted = sow(problem.asked, problem.best_pit).after, None
    return tuple(problems)


def _lesson(topic: Topic, *lines: tuple[Problem, ...]) -> StrategyLesson:
    return StrategyLesson(topic, tuple(problem for line in lines for problem in line))


_COUNTING = _lesson(
    Topic(
        "counting",
        _("Counting ahead"),
        _(
            "Before you move, find where the last stone will land. "
            "Count the pit you pick as the first one, unless it has a single stone."
        ),
    ),
    _line(drawn("1 2 1 0 0 0", "1 6 2 2 2 0", (17, 14)), (ideas.COUNT_TO_STORE, "-6 6 0 -6 -8 .")),
    _line(drawn("0 0 5 5 0 1", "1 0 1 1 0 6", (13, 15)), (ideas.COUNT_ACROSS, "-2 . -4 -4 . 4")),
    _line(drawn("3 0 1 6 0 1", "1 1 1 0 2 0", (16, 16)), (ideas.COUNT_BOTH, "-6 -10 2 . -2 .")),
)
_CHAINS = _lesson(
    Topic(
        "chains",
        _("Chains of extra turns"),
        _(
            "Extra turns can follow each other, and their order matters. "
            "A far pit sows into the nearer ones, so the nearest usually goes first."
        ),
    ),
    _line(
        drawn("4 3 2 0 0 0", "0 0 2 4 3 3", (13, 14)),
        (ideas.START_CHAIN, ". . -2 0 2 -8"),
        (ideas.GO_ON_CHAIN, ". . -2 2 0 -12"),
    ),
    _line(
        drawn("2 2 3 1 0 2", "1 0 5 4 2 3", (7, 16)),
        (ideas.START_CHAIN, "-2 . -2 4 -2 -2"),
        (ideas.GO_ON_CHAIN, "-8 . -4 -10 4 -2"),
        (ideas.GO_ON_CHAIN, "0 . 4 -4 -4 0"),
    ),
    _line(
        drawn("1 7 1 2 1 1", "0 0 0 1 3 6", (10, 15)),
        (ideas.CHAIN_TO_CAPTURE, ". . . -4 8 -4"),
        (ideas.COLLECT, ". . . 0 -8 8"),
    ),
)
_EVEN_ATTACK = _lesson(
    Topic(
        "even-attack",
        _("Setting up an even capture"),
        _(
            "Your pits on the right are the ones that reach their row. "
            "Build them up until one ends in an odd pit, whatever your opponent does."
        ),
    ),
    _line(
        drawn("0 0 6 4 5 0", "0 0 0 1 4 5", (12, 11)),
        (ideas.AIM_AT_EVEN, ". . . 8 -2 -6"),
        2,
        (ideas.COLLECT, ". . . . -2 8"),
    ),
    _line(
        drawn("2 0 2 4 2 2", "0 0 2 1 6 4", (10, 13)),
        (ideas.AIM_AT_EVEN, ". . -2 8 -4 -4"),
        3,
        (ideas.COLLECT, ". . 4 . 8 -4"),
    ),
    _line(
        drawn("3 0 3 4 3 0", "0 0 0 2 4 5", (12, 12)),
        (ideas.AIM_AT_EVEN, ". . . 2 0 -4"),
        3,
        (ideas.COLLECT, ". . . -2 2 -2"),
    ),
)
_EVEN_DEFENCE = _lesson(
    Topic(
        "even-defence",
        _("Guarding your odd pits"),
        _(
            "Count your opponent's moves too: an odd pit of yours is in danger if one ends in it. "
            "Play that pit, or make it even yourself."
        ),
    ),
    _line(drawn("4 2 2 2 2 0", "0 7 2 3 2 0", (11, 11)), (ideas.FLEE_EVEN, ". 2 -2 -6 -4 .")),
    _line(drawn("4 4 0 4 0 0", "3 5 3 0 2 0", (14, 9)), (ideas.EVEN_IT_UP, "4 -2 -6 . -4 .")),
    _line(drawn("4 7 2 0 0 0", "2 3 2 5 0 0", (14, 9)), (ideas.EVEN_IT_UP, "-10 2 0 -4 . .")),
)
_EMPTY_ATTACK = _lesson(
    Topic(
        "empty-attack",
        _("Setting a trap with an empty pit"),
        _(
            "An empty pit of yours is a trap for the stones across from it. "
            "Empty a pit, and keep a move ready that ends in it."
        ),
    ),
    _line(
        drawn("3 0 5 0 5 0", "0 2 1 5 4 0", (12, 11)),
        (ideas.DIG_A_PIT, ". -2 2 -2 -2 ."),
        2,
        (ideas.COLLECT, ". 2 . -2 0 ."),
    ),
    _line(
        drawn("0 4 3 0 3 2", "2 2 1 0 0 0", (18, 13)),
        (ideas.DIG_A_PIT, "-2 -2 2 . . ."),
        2,
        (ideas.COLLECT, "-4 2 . 0 . ."),
    ),
    _line(
        drawn("3 1 1 1 1 7", "1 0 1 0 1 1", (13, 17)),
        (ideas.CHAIN_TO_CAPTURE, "0 . 0 . -6 2"),
        (ideas.COLLECT, "0 . 0 . 2 ."),
    ),
)
_EMPTY_DEFENCE = _lesson(
    Topic(
        "empty-defence",
        _("Watching their empty pits"),
        _(
            "Your stones are in danger when the pit across is empty and your opponent can end "
            "in it. Move them away, or fill that empty pit."
        ),
    ),
    _line(drawn("0 0 0 2 0 2", "1 4 0 2 5 0", (16, 16)), (ideas.FLEE_EMPTY, "-6 -2 . -6 4 .")),
    _line(drawn("1 0 0 0 0 2", "3 0 0 2 4 5", (14, 17)), (ideas.FILL_THEIRS, "-4 . . -6 -2 4")),
    _line(drawn("2 3 0 2 0 2", "0 1 3 3 2 5", (12, 13)), (ideas.SPOIL_COUNT, ". -4 -2 -8 -2 2")),
)
_BIG_PIT = _lesson(
    Topic(
        "big-pit",
        _("Using a big pit"),
        _(
            "A big pit reaches far, even around to your own row. "
            "But don't keep it too long: if their row empties, they take it all."
        ),
    ),
    _line(drawn("3 0 0 5 0 0", "1 1 0 2 9 0", (13, 14)), (ideas.REACH_FAR, "-2 0 . -2 4 .")),
    _line(drawn("2 1 1 1 0 0", "0 0 1 1 10 0", (15, 16)), (ideas.COME_AROUND, ". . 0 0 2 .")),
    _line(
        drawn("1 2 1 0 0 0", "1 1 1 0 0 10", (16, 15)),
        (ideas.MAKE_ROOM, "-6 4 -4 . . -8"),
        4,
        (ideas.COLLECT, "-8 . -16 . . 4"),
    ),
    _line(drawn("1 0 0 1 0 0", "0 0 4 9 2 0", (16, 15)), (ideas.SPEND_IN_TIME, ". . -16 6 -16 .")),
)
_RACE = _lesson(
    Topic(
        "race",
        _("The race to empty your row"),
        _(
            "Whoever empties their row first takes the rest, so saving up stones can backfire. "
            "Near the end, hurry to clear your row, and keep theirs from emptying."
        ),
    ),
    _line(
        drawn("3 2 4 3 1 1", "1 0 0 0 0 2", (13, 18)),
        (ideas.RUN_OUT, "0 . . . . 12"),
        (ideas.RUN_OUT, "0 . . . . 12"),
        (ideas.LAST_STONE, "12 . . . . ."),
    ),
    _line(drawn("2 0 0 0 0 0", "6 1 0 0 1 7", (19, 12)), (ideas.FEED_THEM, "-10 -10 . . -10 4")),
    _line(drawn("1 1 0 0 0 0", "2 7 4 2 0 0", (19, 12)), (ideas.FEED_THEM, "-10 2 -10 -10 . .")),
)
_OPENING = _lesson(
    Topic(
        "opening",
        _("The opening"),
        _(
            "If nobody makes a mistake, Mangala is a draw. "
            "But five of the six first moves already lose to a perfect opponent."
        ),
    ),
    _line(MANGALA.start(0), (ideas.FIRST_MOVE, "-8 -8 -8 -2 0 -2")),
    _line(MANGALA.start(1), 5, (ideas.SAME_ANSWER, "-4 -8 -10 -4 0 -4")),
    _line(MANGALA.start(1), 1, (ideas.PUNISH, "0 -2 -4 8 2 -2")),
    _line(
        drawn("5 5 1 4 4 4", "4 4 4 4 4 4", (0, 1), side=1),
        5,
        (ideas.SAME_ANSWER, "-4 -12 -6 0 2 0"),
    ),
)

STRATEGY_LESSONS = (
    _COUNTING,
    _CHAINS,
    _EVEN_ATTACK,
    _EVEN_DEFENCE,
    _EMPTY_ATTACK,
    _EMPTY_DEFENCE,
    _BIG_PIT,
    _RACE,
    _OPENING,
)

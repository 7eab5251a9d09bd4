"""What the strategy lessons say. `tutorial/answers.py` fills in the numbers from the rules.

In these texts `pit` is the right move and `lifted` its stones, `count` is what the turn can win,
and `target` is the learner's pit that is under a threat of `threat` stones.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What a move must do. Only "best" can't be found by counting.
Aim = Literal[
    "extra_turn",
    "longest_chain",
    "biggest_capture",
    "sure_capture",
    "defend",
    "empty_row",
    "keep_them_busy",
    "best",
]


@dataclass(frozen=True)
class Idea:
    aim: Aim
    task: "StrOrPromise"
    praise: "StrOrPromise"
    tip: "StrOrPromise"


COUNT_TO_STORE = Idea(
    "extra_turn",
    _("One pit ends exactly in your store. Count before you press."),
    _("Yes! Pit %(pit)s needs exactly %(lifted)s stones."),
    _("The pit's number and its stones add up to 8."),
)
COUNT_ACROSS = Idea(
    "biggest_capture",
    _("Count past your store and into their row. Which move captures?"),
    _("Well counted! You captured %(count)s."),
    _("Your store takes one stone on the way."),
)
COUNT_BOTH = Idea(
    "biggest_capture",
    _("More than one move captures. Count them all, and take the most."),
    _("That is the biggest capture: %(count)s stones."),
    _("Look across from each of your empty pits."),
)
START_CHAIN = Idea(
    "longest_chain",
    _("More than one pit gives an extra turn. Which one starts the longest chain?"),
    _("Right! Another extra turn is waiting."),
    _("Start with the one nearest your store."),
)
GO_ON_CHAIN = Idea(
    "longest_chain",
    _("Keep the chain going for as long as you can."),
    _("Another extra turn!"),
    _("Your last move changed some pits. Count again."),
)
CHAIN_TO_CAPTURE = Idea(
    "biggest_capture",
    _("You can capture now, but an extra turn prepares a bigger capture."),
    _("Good! It is still your turn, and you can capture %(count)s."),
    _("Count from each pit to your store."),
)
COLLECT = Idea(
    "biggest_capture",
    _("Now make the biggest capture."),
    _("The plan worked: you captured %(count)s."),
    _("Count where each of your pits ends."),
)
AIM_AT_EVEN = Idea(
    "sure_capture",
    _("Prepare a capture in their row that no answer can stop."),
    _("Now you can capture, whatever your opponent plays."),
    _("Add a stone to a pit, so that it reaches one pit further."),
)
DIG_A_PIT = Idea(
    "sure_capture",
    _("Prepare a capture from an empty pit that no answer can stop."),
    _("Now you can capture, whatever your opponent plays."),
    _("A single stone leaves its pit empty."),
)
FLEE_EVEN = Idea(
    "defend",
    _("Your opponent can make your pit %(target)s even and take %(threat)s. Save what you can."),
    _("Good! You moved the big pile out of danger."),
    _("Stones that have left a pit can't be captured in it."),
)
EVEN_IT_UP = Idea(
    "defend",
    _("Your pit %(target)s is in danger. This time, save it without playing it."),
    _("Clever! The pit is even now, so one more stone captures nothing."),
    _("Drop one stone into that pit."),
)
FLEE_EMPTY = Idea(
    "defend",
    _("Your opponent can land across from your pit %(target)s and take %(threat)s. Stop it."),
    _("Good! You moved the big pile out of danger."),
    _("Stones that have left a pit can't be captured in it."),
)
FILL_THEIRS = Idea(
    "defend",
    _("Your pit %(target)s is in danger. This time, save it without playing it."),
    _("Clever! The pit across from it is no longer empty."),
    _("Sow a stone into their empty pit."),
)
SPOIL_COUNT = Idea(
    "defend",
    _("Your pit %(target)s is in danger. This time, spoil your opponent's count."),
    _("Clever! With one more stone, their move goes too far."),
    _("Find the pit that they would play, and sow a stone into it."),
)
REACH_FAR = Idea(
    "biggest_capture",
    _("A big pit reaches the far end of their row. Find the capture."),
    _("Well counted! You captured %(count)s."),
    _("Your store takes one stone on the way."),
)
COME_AROUND = Idea(
    "biggest_capture",
    _("Go all the way around, and land in an empty pit of yours."),
    _("You captured %(count)s, with a stone that you had just sown in their row."),
    _("Remember to skip your opponent's store."),
)
MAKE_ROOM = Idea(
    "sure_capture",
    _("Your big pit comes around to a pit that isn't empty. Make room for it first."),
    _("Now you can capture, whatever your opponent plays."),
    _("A single stone leaves its pit empty."),
)
SPEND_IN_TIME = Idea(
    "keep_them_busy",
    _("Their row is almost empty, and then your big pit is theirs. Act now!"),
    _("Just in time! They can't empty their row on this turn."),
    _("Sow stones into their row."),
)
RUN_OUT = Idea(
    "empty_row",
    _("Empty your row in this turn, and all their stones are yours."),
    _("Good! It is still your turn."),
    _("Extra turns clear your row without letting them move."),
)
LAST_STONE = Idea(
    "empty_row",
    _("Finish it: empty your row."),
    _("You win! Your row was empty, so you took the last %(count)s."),
    _("Play your last stone."),
)
FEED_THEM = Idea(
    "keep_them_busy",
    _("Your opponent is about to empty their row. Slow them down."),
    _("Just in time! They can't empty their row on this turn."),
    _("Sow stones into their row."),
)
FIRST_MOVE = Idea(
    "best",
    _("You start. One first move is safe, and it isn't the extra turn."),
    _("Pit %(pit)s! One stone goes to your store, and one to their row."),
    _("It is one of the pits that reach their row."),
)
SAME_ANSWER = Idea(
    "best",
    _("Your opponent played pit 5. Find the best answer."),
    _("Pit %(pit)s! One stone goes to your store, and one to their row."),
    _("Copy their last move."),
)
PUNISH = Idea(
    "extra_turn",
    _("That was a weak first move. You could capture now, but an extra turn is better."),
    _("Right! The extra turn is worth more than the capture here."),
    _("Count from each pit to your store."),
)

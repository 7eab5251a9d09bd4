"""The rules as they are taught. An example is a position and a pit; the rules code plays it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.clock import DEFAULT_TIME_CONTROL, TIME_CONTROLS, Clock
from games.rules.mangala import MANGALA, Position
from tutorial.boards import drawn

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Example:
    position: Position
    pit: int
    title: "StrOrPromise" = ""
    thinking_s: int | None = None

    @property
    def clocks_ms(self) -> tuple[int, int] | None:
        """The mover's clock before and after, for an example that is about time."""
        if self.thinking_s is None:
            return None
        control, began = TIME_CONTROLS[DEFAULT_TIME_CONTROL], datetime.min.replace(tzinfo=UTC)
        clock = Clock(control, (control.initial_ms, control.initial_ms), began)
        after = clock.after_move(0, began + timedelta(seconds=self.thinking_s))
        return clock.remaining_ms[0], after.remaining_ms[0]


@dataclass(frozen=True)
class Topic:
    slug: str
    title: "StrOrPromise"
    text: "StrOrPromise"
    examples: tuple[Example, ...] = ()
    surprising: bool = False


BOARD = Topic(
    "board",
    _("The board and the goal"),
    _(
        "The six pits on your side are yours, and so is the big one at their end: your store. "
        "Every pit starts with 4 stones, and you take turns to move. "
        "To win, collect more stones in your store than your opponent."
    ),
    (Example(MANGALA.start(0), 5),),
)
SOWING = Topic(
    "sowing",
    _("Sowing"),
    _(
        "Pick up all the stones in one of your pits, put the first one back, and drop the rest "
        "one by one to the right and on around the board. "
        "A single stone just moves to the next pit. "
        "Your own store gets a stone as you pass, but you skip your opponent's store."
    ),
    (
        Example(drawn("3 4 2 4 3 4", "2 4 1 2 1 3", (8, 7)), 2, _("The first stone goes back")),
        Example(drawn("3 4 2 4 3 4", "2 4 1 2 1 3", (8, 7)), 3, _("A single stone moves on")),
        Example(
            drawn("1 2 1 2 1 2", "2 1 3 2 1 9", (11, 10)), 6, _("The opponent's store is skipped")
        ),
    ),
)
EXTRA_TURN = Topic(
    "extra-turn",
    _("The extra turn"),
    _(
        "If your last stone lands in your store, you play again. "
        "You can do this many times in a row, as long as you have stones to play."
    ),
    (Example(drawn("4 3 4 2 4 4", "2 3 5 2 2 3", (5, 5)), 3),),
)
EVEN_PIT = Topic(
    "even-pit",
    _("Capturing an even pit"),
    _(
        "If your last stone lands in one of your opponent's pits, count the stones in it. "
        "If there are now 2, 4, 6 or any other even number, you capture them all: they go into "
        "your store. "
        "Then it is your opponent's turn."
    ),
    (Example(drawn("3 2 4 1 3 2", "2 3 2 2 2 4", (9, 9)), 6),),
)
EMPTY_PIT = Topic(
    "empty-pit",
    _("Capturing from an empty pit"),
    _(
        "If your last stone lands in an empty pit on your side, look at the pit across from it. "
        "If that pit has stones, you capture them and your own stone too; if not, your stone "
        "stays. "
        "Then it is your opponent's turn."
    ),
    (Example(drawn("3 2 1 5 2 4", "2 3 1 0 2 3", (10, 10)), 2),),
)
ENDING = Topic(
    "ending",
    _("The end of the game"),
    _(
        "The game ends as soon as one player's six pits are empty, whoever emptied them. "
        "The player with the empty row takes all the stones left on the other side! "
        "Then the fuller store wins, and 24 each is a draw."
    ),
    (
        Example(
            drawn("2 0 3 1 2 1", "0 0 0 0 0 1", (17, 21)),
            6,
            _("Your row is empty: you take the rest"),
        ),
        Example(
            drawn("0 0 0 0 0 1", "3 2 0 4 0 3", (17, 18)),
            6,
            _("You capture their last stone: they take the rest"),
        ),
    ),
    surprising=True,
)
CLOCK = Topic(
    "clock",
    _("The clock"),
    _(
        "In a game with a clock, your time runs down on your turn, and you lose if it reaches "
        "zero. "
        "“5+3” means 5 minutes each, and 3 more seconds for every move you make. "
        "The clocks start once both players have moved."
    ),
    (
        Example(
            drawn("4 4 5 5 5 1", "1 5 5 5 4 4", (0, 0)),
            2,
            _("10 seconds of thinking, 3 seconds back"),
            thinking_s=10,
        ),
    ),
)

TOPICS = (BOARD, SOWING, EXTRA_TURN, EVEN_PIT, EMPTY_PIT, ENDING, CLOCK)

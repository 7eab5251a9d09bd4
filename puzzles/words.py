"""The puzzles' texts. Pages carry those that scripts need, so that no other page has to."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Theme:
    key: str
    name: "StrOrPromise"
    line: "StrOrPromise"


THEMES = {
    key: Theme(key, name, line)
    for key, name, line in (
        (
            "extra_turn",
            pgettext_lazy("puzzle theme", "Extra turn"),
            _("End in your store, and use the second move."),
        ),
        (
            "even_capture",
            pgettext_lazy("puzzle theme", "Even capture"),
            _("Make one of their pits even."),
        ),
        (
            "empty_capture",
            pgettext_lazy("puzzle theme", "Empty-pit capture"),
            _("Land in an empty pit that faces their stones."),
        ),
        ("chain", pgettext_lazy("puzzle theme", "Chain"), _("One extra turn after another.")),
        ("defence", pgettext_lazy("puzzle theme", "Defence"), _("See their threat, and stop it.")),
        (
            "empty_row",
            pgettext_lazy("puzzle theme", "Empty your row"),
            _("Run out of stones first, and take the rest."),
        ),
        ("sacrifice", pgettext_lazy("puzzle theme", "Sacrifice"), _("Give a little to get more.")),
    )
}
GRADE_NAMES = {
    "easy": pgettext_lazy("puzzles", "Easy"),
    "medium": pgettext_lazy("puzzles", "Medium"),
    "hard": pgettext_lazy("puzzles", "Hard"),
}
GOALS = {
    "win": _("Find the move that wins."),
    "draw": _("Find the move that saves a draw."),
    "best": _("Find the best move."),
}
FOR_SCRIPTS = GOALS | {
    "go_on": _("Right! Now find the next move."),
    "solved": _("Solved!"),
    "shown": _("That is the solution."),
    "not_that": _("Not that one."),
    "loses": _("With best play after it, you lose %(own)s–%(theirs)s."),
    "draws": _("With best play after it, it is only a draw."),
    "wins_less": _("With best play after it, you win only %(own)s–%(theirs)s."),
    "ended": _("The game ends %(own)s–%(theirs)s."),
    "safe": _("You have %(own)s stones, more than half."),
    "can_win": _("From here you can force a win."),
    "can_draw": _("From here you can hold the draw."),
    "can_best": _("No move does better."),
    "hint_extra_turn": _("Look for an extra turn."),
    "hint_even_capture": _("Which of their pits can you make even?"),
    "hint_empty_capture": _("Can your last stone land in an empty pit of yours?"),
    "hint_swept": _("How could your row run out first?"),
    "hint_sown": _(
        "This move captures nothing. Think about what they can do next, and what you can."
    ),
    "threat": _("Your pit %(pit)s is in danger: they could capture %(count)s stones."),
    "parried": _("Your pit %(pit)s was in danger: they could have captured %(count)s stones."),
    "hint_pit": _("Play pit %(pit)s."),
    "this_pit": _("This one"),
    "played": _("You played"),
    "in_game": _("In the game you played pit %(pit)s."),
    "place": _("%(number)s of %(total)s"),
    "costs": _("That costs %(seconds)s seconds."),
}

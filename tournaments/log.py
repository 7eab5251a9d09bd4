"""An event's log, in its reader's language."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.models import Player
from tournaments.models import Change
from tournaments.sheet import Sheet
from tournaments.systems.records import Result
from tournaments.words import RESULT_SIGNS

SENTENCES = {
    "created": _("The tournament was created."),
    "settings": _("The settings were changed."),
    "organiser_added": _("%(member)s became an organiser."),
    "organiser_removed": _("%(member)s is no longer an organiser."),
    "entry_locked": _("Entry was locked."),
    "entry_opened": _("Entry was opened."),
    "paused": _("All clocks were paused."),
    "resumed": _("The clocks were started again."),
    "ended_early": _("The tournament was ended early."),
    "continued": _("The tournament goes on after all."),
    "listed": _("A moderator listed the tournament."),
    "unlisted": _("A moderator took the tournament off the list."),
    "closed": _("The tournament was closed."),
    "reopened": _("The tournament was opened again."),
    "entered_late": _("%(entrant)s entered late."),
    "renamed": _("A name was changed to %(entrant)s."),
    "removed": _("A player was removed."),
    "seat_moved": _("%(entrant)s moved to another device."),
    "extra_time": _("%(entrant)s gets twice the time."),
    "usual_time": _("%(entrant)s gets the usual time again."),
    "time_added": _("%(entrant)s was given a minute."),
    "here": _("%(entrant)s is back."),
    "absent": _("%(entrant)s was marked absent."),
    "withdrawn": _("%(entrant)s withdrew."),
    "swapped": _("Round %(round)s: %(entrant)s and %(other)s changed places."),
    "paired_late": _("Round %(round)s: %(entrant)s plays %(other)s, who had a bye."),
    "round_started": _("Round %(round)s was started."),
    "round_undone": _("Round %(round)s was undone."),
    "on_wood": _("Round %(round)s, board %(board)s: moved to a wooden board."),
    "on_screens": _("Round %(round)s, board %(board)s: started on screens."),
    "result": _("Round %(round)s, board %(board)s: %(entrant)s %(result)s %(other)s"),
    "corrected": _(
        "Round %(round)s, board %(board)s: corrected to %(entrant)s %(result)s %(other)s. "
        "It was %(was)s."
    ),
    "cleared": _("Round %(round)s, board %(board)s: the result %(was)s was cleared."),
}


@dataclass(frozen=True)
class LogLine:
    at: datetime
    by: Player | None
    text: str
    kind: str


def read_log(sheet: Sheet, changes: Iterable[Change]) -> list[LogLine]:
    changes = list(changes)
    ids = {pk for each in changes for pk in (each.by_id, each.facts.get("member")) if pk}
    players = Player.objects.in_bulk(ids)

    def worded(name: str, value: object) -> object:
        if name in ("entrant", "other", "member"):
            found = (players if name == "member" else sheet.by_id).get(int(str(value)))
            return found or gettext("Anonymous")
        return RESULT_SIGNS[Result(str(value))] if name in ("result", "was") and value else value

    return [
        LogLine(
            each.at,
            players.get(each.by_id or 0),
            str(SENTENCES[each.kind]) % {name: worded(name, v) for name, v in each.facts.items()},
            each.kind,
        )
        for each in changes
    ]

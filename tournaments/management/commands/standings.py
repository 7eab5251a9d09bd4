from typing import Any

from games.line_commands import BadLineError
from games.rules.protocol import Json
from tournaments.management.events import EventCommand, read_event
from tournaments.systems import fide
from tournaments.systems.fide import TieBreak
from tournaments.systems.ranking import USUAL_ORDER, applying_to, standings
from tournaments.systems.records import System

_SWISS_ONLY = (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1)


class Command(EventCommand):
    help = 'Ranks the event on each input line, and prints {"standings"}.'

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        event, order = read_event(request), request.get("tie_breaks", list(USUAL_ORDER))
        if not isinstance(order, list) or any(each not in list(TieBreak) for each in order):
            raise BadLineError(f"tie_breaks must be a list of these: {', '.join(TieBreak)}")
        order = applying_to(event.system, map(TieBreak, order))
        shown = (TieBreak.SONNEBORN_BERGER, *(_SWISS_ONLY if event.system is System.SWISS else ()))
        measured = fide.measure(event, shown)
        return {
            "standings": [
                {"player": each.player, "rank": each.rank, "points": each.points}
                | {name: measure.value for name, measure in measured[each.player][1].items()}
                for each in standings(event, order)
            ]
        }

from typing import Any

from games.line_commands import BadLineError
from games.rules.protocol import Json
from tournaments.management.events import MOST_ROUNDS, EventCommand, read_event, whole_number
from tournaments.systems import knockout, swiss
from tournaments.systems.pairing import Draw, cycle_length, next_round
from tournaments.systems.records import Event, Pair, System


class Command(EventCommand):
    help = 'Pairs the next round of the event on each input line, and prints {"pairs"}.'

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        event, listed = read_event(request), request.get("absent") or []
        if not isinstance(listed, list):
            raise BadLineError("absent must be a list of players")
        absent = frozenset(
            whole_number(each, "an absent player", 1, event.players) for each in listed
        )
        third_place = request.get("third_place") is True
        pairs = next_round(Draw(event, _total_rounds(request, event), absent, third_place))
        answer: Json = {"pairs": [spelt for pair in pairs if (spelt := _spelt(pair, absent))]}
        if event.system is System.SWISS and (unavoidable := swiss.irregular(event, pairs)):
            answer["repeats"] = [_spelt(pair, absent) for pair in unavoidable]
        return answer


def _total_rounds(request: Json, event: Event) -> int:
    if event.system is System.KNOCKOUT:
        return knockout.rounds_for(event.players)
    if event.system is System.ROUND_ROBIN and request.get("total_rounds") is None:
        return cycle_length(event.players)
    return whole_number(request.get("total_rounds"), "total_rounds", 1, MOST_ROUNDS)


def _spelt(pair: Pair, absent: frozenset[int]) -> Json | None:
    """Whoever would have met an absent player gets the point."""
    match [player for player in pair.players if player not in absent]:
        case [a, b]:
            return {"a": a, "b": b}
        case [a]:
            return {"a": a, "bye": int(pair.points_of(a))}
    return None

"""Reads the event that `pair` and `standings` are asked about."""

from typing import Any

from games.line_commands import BadLineError, LineCommand
from games.rules.protocol import Json
from tournaments.systems import knockout
from tournaments.systems.records import (
    MOST_IN_ROUND_ROBIN,
    MOST_PLAYERS,
    Event,
    Pair,
    Result,
    Round,
    System,
)

MOST_ROUNDS = 2 * MOST_IN_ROUND_ROBIN
_SPELLINGS = {"1/2-1/2": "1/2", "½": "1/2", "½-½": "1/2", "0.5-0.5": "1/2"}


class EventCommand(LineCommand):
    max_line_bytes = 2 * 1024 * 1024


def read_event(request: Json) -> Event:
    spelt = str(request.get("system")).strip().lower().replace(" ", "_").replace("-", "_")
    if spelt not in list(System):
        raise BadLineError(f"system must be one of {', '.join(System)}")
    system = System(spelt)
    most = MOST_IN_ROUND_ROBIN if system is System.ROUND_ROBIN else MOST_PLAYERS
    players = whole_number(request.get("players"), "players", 2, most)
    rounds = request.get("rounds") or []
    longest = knockout.rounds_for(players) if system is System.KNOCKOUT else MOST_ROUNDS
    if not isinstance(rounds, list) or len(rounds) > longest:
        raise BadLineError(f"rounds must be a list of at most {longest} rounds")
    read = []
    for number, pairs in enumerate(rounds, start=1):
        try:
            read.append(_round(pairs, players, system))
        except BadLineError as error:
            raise BadLineError(f"round {number}: {error}") from None
    event = Event(system, players, tuple(read))
    return knockout.with_places(event) if system is System.KNOCKOUT else event


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise BadLineError(f"{name} must be a whole number from {least} to {most}")
    return value


def _round(pairs: Any, players: int, system: System) -> Round:
    if not isinstance(pairs, list) or not all(isinstance(pair, dict) for pair in pairs):
        raise BadLineError("a round must be a list of pairs")
    read, seen = tuple(_pair(pair, players) for pair in pairs), set()
    for pair in read:
        if pair.result is Result.DRAW and system is System.KNOCKOUT:
            raise BadLineError("a knockout has no draws; give the result of the deciding set")
        for player in pair.players:
            if player in seen:
                raise BadLineError(f"player {player} appears twice")
            seen.add(player)
    return read


def _pair(pair: Json, players: int) -> Pair:
    a = whole_number(pair.get("a"), "a", 1, players)
    if pair.get("b") is None:
        if type(bye := pair.get("bye")) not in (int, float) or bye not in (0, 0.5, 1):
            raise BadLineError(f"player {a} needs an opponent b, or a bye of 0, 0.5 or 1")
        return Pair(a, bye=bye)
    b, result = whole_number(pair["b"], "b", 1, players), str(pair.get("result")).replace(" ", "")
    if (result := _SPELLINGS.get(result, result)) not in list(Result):
        raise BadLineError(f"{a} against {b} needs a result: one of {', '.join(Result)}")
    return Pair(a, b, Result(result))

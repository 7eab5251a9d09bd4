from typing import Any

from games.line_commands import BadLineError, LineCommand
from games.rules.protocol import Json
from ratings import glicko
from ratings.glicko import Strength

_RANGES = {"rating": (0, 4000), "deviation": (1, 1000), "volatility": (0.001, 1), "tau": (0.1, 2)}


class Command(LineCommand):
    help = (
        'Reads {"a", "b", "score_of_a"} from each input line, and prints {"a", "b"} after that '
        'game. {"player", "games", "tau"} is a whole rating period, as in Glickman\'s paper.'
    )

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        if "player" in request and "a" not in request:
            return {"player": vars(_period(request))}
        a, b = (_strength(request.get(name), name) for name in "ab")
        score = _score(request, "score_of_a")
        after = glicko.after_game(a, b, score), glicko.after_game(b, a, 1 - score)
        return {"a": vars(after[0]), "b": vars(after[1])}


def _period(request: Json) -> Strength:
    player, games = _strength(request["player"], "player"), request.get("games")
    if not (isinstance(games, list) and games and all(isinstance(each, dict) for each in games)):
        raise BadLineError("games must be a list of rating, deviation and score")
    # An opponent's volatility plays no part.
    met = [(_strength(each | {"volatility": 1}, "a game"), _score(each, "score")) for each in games]
    tau = _number({"tau": glicko.TAU} | request, "tau", "the line")
    return glicko.after_period(player, met, tau=tau, periods=1)


def _strength(given: object, whose: str) -> Strength:
    if not isinstance(given, dict):
        raise BadLineError(f"{whose} must have a rating, a deviation and a volatility")
    return Strength(
        *(_number(given, name, whose) for name in ("rating", "deviation", "volatility"))
    )


def _number(given: Json, name: str, whose: str) -> float:
    value, (least, most) = given.get(name, ""), _RANGES[name]
    if type(value) not in (int, float) or not least <= value <= most:
        raise BadLineError(f"the {name} of {whose} must be a number from {least} to {most}")
    return float(value)


def _score(given: Json, name: str) -> float:
    if type(given.get(name)) not in (int, float) or given[name] not in (0, 0.5, 1):
        raise BadLineError(f"{name} must be 0, 0.5 or 1")
    return float(given[name])

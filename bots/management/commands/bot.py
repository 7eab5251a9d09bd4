import random
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from bots import worker
from bots.engines import EngineError, Turn
from bots.keeper import table_file
from bots.levels import LEVELS_OF, PERFECT, SPELLINGS, draw_strength
from bots.management.solving import built_table, stop_on_ctrl_c
from bots.tools import has_engine, tools_for
from games.line_commands import BadLineError, LineCommand, read_position
from games.rules import RULES
from games.rules.mangala import MANGALA
from games.rules.protocol import IllegalMoveError, Json


class Command(LineCommand):
    help = (
        'Reads {"board", "side"} from each input line and prints the bot\'s move as {"pit"}. '
        'With --rules it reads {"moves"}, a list from the start, and prints {"move"}.'
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level",
            required=True,
            type=str.lower,
            choices=SPELLINGS,
            help="each run draws a strength within it",
        )
        parser.add_argument("--rules", choices=RULES, help="the game, if its moves are given")

    def handle(self, *args: Any, **options: Any) -> None:
        level, rules_key = SPELLINGS[options["level"]], options["rules"] or MANGALA.key
        if level not in LEVELS_OF[rules_key]:
            levels = ", ".join(LEVELS_OF[rules_key])
            raise CommandError(f"With {rules_key}, --level is one of {levels}.", returncode=2)
        if not has_engine(rules_key):
            raise CommandError(
                "No chess engine was found. Install Stockfish, or set MANGALA_CHESS_ENGINE to "
                "the path of a UCI engine."
            )
        self.strength = draw_strength(level, random.Random())
        if self.strength == PERFECT:
            stop_on_ctrl_c()
            built_table(options["verbosity"])
        super().handle(*args, **options)

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        rules_key = options["rules"]
        if rules_key is None or (rules_key == MANGALA.key and "moves" not in request):
            return {"pit": self._pit(request)}
        turn = Turn(rules_key, 0, _read_moves(request, rules_key), self.strength)
        try:
            return {"move": worker.think(turn, tools_for(rules_key))}
        except EngineError as error:
            raise BadLineError(str(error)) from None

    def _pit(self, request: Json) -> int:
        from bots.engines.mangala import pit_for

        position = read_position(request)
        if position.side is None:
            raise BadLineError("the game is over")
        return pit_for(position.board, position.side, self.strength, table_file(), random.Random())


def _read_moves(request: Json, rules_key: str) -> tuple[str, ...]:
    """A cell or a column may come as a number."""
    given, rules = request.get("moves", []), RULES[rules_key]
    if not isinstance(given, list) or any(type(move) not in (str, int) for move in given):
        raise BadLineError('moves must be a list, such as ["4", "4"] or ["e2e4"]')
    moves, position = tuple(map(str, given)), rules.start(0)
    for number, move in enumerate(moves, start=1):
        try:
            position = rules.play(position, move).position
        except IllegalMoveError as error:
            raise BadLineError(f"move {number}: {error}") from None
    if rules.turn(position) is None:
        raise BadLineError("the game is over")
    return moves

import random
from argparse import ArgumentParser
from typing import Any

from bots import worker
from bots.keeper import table_file
from bots.levels import LEVELS, PERFECT, draw_strength
from bots.management.solving import built_table, stop_on_ctrl_c
from games.line_commands import BadLineError, LineCommand, read_position
from games.rules.protocol import Json


class Command(LineCommand):
    help = 'Reads {"board", "side"} from each input line and prints the bot\'s move as {"pit"}.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level", required=True, choices=LEVELS, help="each run draws a strength within it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.strength = draw_strength(options["level"], random.Random())
        if self.strength == PERFECT:
            stop_on_ctrl_c()
            built_table(options["verbosity"])
        super().handle(*args, **options)

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        position = read_position(request)
        if position.side is None:
            raise BadLineError("the game is over")
        return {"pit": worker.think(position.board, position.side, self.strength, table_file())}

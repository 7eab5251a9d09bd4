import random
from argparse import ArgumentParser
from typing import Any

from bots.levels import LEVELS, draw_strength
from games.line_commands import BadLineError, LineCommand, read_position
from games.rules.protocol import Json


class Command(LineCommand):
    help = 'Reads {"board", "side"} from each input line and prints the bot\'s move as {"pit"}.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level", required=True, choices=LEVELS, help="each run draws a strength within it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.rng = random.Random()
        self.strength = draw_strength(options["level"], self.rng)
        super().handle(*args, **options)

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        position = read_position(request)
        if position.side is None:
            raise BadLineError("the game is over")
        # Imported here so that asking for help does not load numba.
        from bots.choice import choose_pit

        return {"pit": choose_pit(position.board, position.side, self.strength, self.rng)}

import argparse
import math
from typing import Any

from bots.management.solving import built_table, stop_on_ctrl_c
from games.line_commands import BadLineError, LineCommand, read_position
from games.rules.protocol import Json

MEMORY_BITS = 24


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value <= 10**6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0 and up to a million")
    return value


class Command(LineCommand):
    help = (
        'Reads {"board", "side"} from each input line and prints {"value", "best"}: the final store'
        " difference for the side to move with perfect play, and every pit that keeps it."
    )

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--time-limit",
            type=seconds,
            default=60,
            metavar="SECONDS",
            help="for each line; past it, the answer is an error (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        stop_on_ctrl_c()
        self.table = built_table(options["verbosity"])
        super().handle(*args, **options)

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        from bots.rows import pack
        from bots.solver.exact import UnfinishedError
        from bots.solver.perfect import store_lead
        from bots.solver.tables import solver_for

        position = read_position(request)
        if position.side is None:
            raise BadLineError("the game is over")
        solver, limit_s = solver_for(self.table, MEMORY_BITS), options["time_limit"]
        solver.age()
        try:
            with solver.time_limit(limit_s):
                value, pits = solver.solve(*pack(position.board, position.side))
        except UnfinishedError:
            raise BadLineError(
                f"not solved within the time limit of {limit_s:g} s; raise it with --time-limit"
            ) from None
        lead = store_lead(position.board, position.side)
        return {"value": lead + value, "best": [pit + 1 for pit in pits]}

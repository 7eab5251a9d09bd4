import lzma
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.management.solving import built_table, progress_bar, stop_on_ctrl_c
from puzzles import shipped


class Command(BaseCommand):
    help = (
        "Proves every puzzle's solution and refutations by exact values."
        " Exits with 1 and names the puzzle if one is wrong."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", default=shipped.SHIPPED, help="default: the package's"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        stop_on_ctrl_c()
        from bots.solver.tables import solver_for
        from puzzles.making.proving import fault_in

        try:
            puzzles = shipped.read(options["file"])
        except (OSError, lzma.LZMAError, ValueError, TypeError) as error:
            raise CommandError(f"Can't read the puzzles in {options['file']}: {error}") from None
        solver = solver_for(built_table(options["verbosity"]))
        with progress_bar("Puzzles", options["verbosity"]) as advance:
            for puzzle in puzzles:
                if fault := fault_in(solver, puzzle):
                    raise CommandError(f"Puzzle {puzzle.id} is wrong: {fault}.")
                advance(1 / len(puzzles))
        self.stdout.write(f"All {len(puzzles):,} puzzles are proved.")

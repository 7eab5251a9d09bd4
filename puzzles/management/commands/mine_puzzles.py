import os
import random
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.management.solving import built_table, number_within, progress_bar, stop_on_ctrl_c
from puzzles import shipped
from puzzles.puzzle import Puzzle


class Command(BaseCommand):
    help = "Finds puzzles in games between bots. The same options give the same file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write them")
        for name, most, default, text in (
            ("--games", 10**6, 50_000, "to play"),
            ("--count", 10**5, 5_500, "the most puzzles to keep"),
            ("--seed", 10**9, 1, "of the games"),
        ):
            text += " (default: %(default)s)"
            parser.add_argument(name, type=number_within(1, most), default=default, help=text)

    def handle(self, *args: Any, **options: Any) -> None:
        stop_on_ctrl_c()
        from bots.solver.tables import solver_for
        from puzzles.making.mining import chosen, found_in_game

        file, games = options["file"], options["games"]
        if file.is_dir() or not os.access(file.parent, os.W_OK):
            raise CommandError(
                f"Can't write {file}: give a file in a folder that you can write to."
            )
        solver, rng = solver_for(built_table(options["verbosity"])), random.Random(options["seed"])
        found: list[Puzzle] = []
        with progress_bar("Games", options["verbosity"]) as advance:
            for _ in range(games):
                found += found_in_game(solver, rng)
                advance(1 / games)
        kept = chosen(solver, found, options["count"])
        shipped.write(file, kept)
        themes = Counter(theme for each in kept for theme in each.themes)
        self.stdout.write(
            f"Kept {len(kept):,} of {len(found):,}, in {file.stat().st_size:,} bytes."
        )
        self.stdout.write(", ".join(f"{theme} {count}" for theme, count in themes.most_common()))

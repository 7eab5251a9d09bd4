import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.management.solving import (
    add_table_option,
    large_solver,
    number_within,
    progress_bar,
    read_book,
    stop_on_ctrl_c,
)

SAVE_EVERY_S = 60


class Command(BaseCommand):
    help = (
        "Works out Perfect's opening book and writes it to OUTPUT. An interrupted run goes on from"
        " OUTPUT.draft."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("output", type=Path, metavar="OUTPUT")
        parser.add_argument(
            "--plies",
            type=number_within(0, 8),
            default=3,
            metavar="N",
            help="store the value of every position this near the start (default: %(default)s)",
        )
        parser.add_argument(
            "--one-in",
            type=number_within(1, 10_000_000),
            default=30_000,
            metavar="N",
            help="and of the early positions that one game in N reaches (default: %(default)s)",
        )
        add_table_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        stop_on_ctrl_c()
        try:
            self._make(options["output"], options)
        except OSError as error:
            raise CommandError(f"Can't write {options['output']}: {error.strerror}.") from None

    def _make(self, output: Path, options: dict[str, Any]) -> None:
        from bots.solver.book import Book, SortedMap
        from bots.solver.book_making import START_NODE, Advance, BookMaker

        draft = Path(f"{output}.draft")
        if not draft.exists():
            Book(SortedMap.of({}), SortedMap.of({})).save(draft)  # a bad path fails now, not later
        so_far = read_book(draft)
        maker = BookMaker(large_solver(options["table_stones"], options["verbosity"]), so_far)
        saved_s = time.monotonic()

        def note(show: Advance, share: float) -> None:
            nonlocal saved_s
            show(share)
            if time.monotonic() - saved_s > SAVE_EVERY_S:
                maker.book().save(draft)
                saved_s = time.monotonic()

        for title, work in (
            ("Moving first", partial(maker.add_moves, START_NODE, perfect_starts=True)),
            ("Moving second", partial(maker.add_moves, START_NODE, perfect_starts=False)),
            ("First mistakes", partial(maker.add_first_mistakes, START_NODE)),
            ("First positions", partial(maker.add_first_plies, START_NODE, options["plies"])),
            ("Likely positions", partial(maker.add_likely, START_NODE, options["one_in"])),
        ):
            with progress_bar(title, options["verbosity"]) as show:
                work(partial(note, show))
            maker.book().save(draft)
        draft.replace(output)
        self.stdout.write(
            f"{output}: moves for {len(maker.moves):,} positions and values for"
            f" {len(maker.openings):,}, in {output.stat().st_size:,} bytes."
        )

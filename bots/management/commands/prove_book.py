from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bots.management.solving import (
    add_table_option,
    large_solver,
    progress_bar,
    read_book,
    stop_on_ctrl_c,
)
from games.rules.protocol import SEATS


class Command(BaseCommand):
    help = (
        "Proves that Perfect never loses from the start, by expanding every reply and every move"
        " that its book allows. Exits with 1 and names the line if it can lose."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--book", type=Path, help="default: the one in the package")
        add_table_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        stop_on_ctrl_c()
        from bots.solver.book import SHIPPED
        from bots.solver.proof import Prover, RefutedError

        book = read_book(options["book"] or SHIPPED)
        solver = large_solver(options["table_stones"], options["verbosity"])
        for seat, title in zip(SEATS, ("Moving first", "Moving second"), strict=True):
            try:
                with progress_bar(title, options["verbosity"]) as advance:
                    proof = Prover(book, solver, seat).check_all(advance=advance)
            except RefutedError as refutation:
                raise CommandError(f"Not proved: {refutation}.") from None
            self.stdout.write(
                f"{title}, Perfect never loses: {proof.decisions:,} book positions,"
                f" {proof.replies:,} replies, {proof.ends:,} positions where the book ends."
            )

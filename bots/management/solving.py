"""What the solver's commands share. They import the solver late, so that help is quick."""

import argparse
import signal
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from django.core.management.base import CommandError
from tqdm import tqdm

from bots.keeper import table_file
from bots.solver.storage import TableFile, table_bytes

if TYPE_CHECKING:
    from bots.solver.book import Book
    from bots.solver.exact import Solver


def number_within(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return parse


@contextmanager
def progress_bar(title: str, verbosity: int) -> Iterator[Callable[[float], object]]:
    """Yields a function that adds a share of the whole. Only a terminal gets a bar by default."""
    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    hidden = {0: True, 1: None}.get(verbosity, False)
    with tqdm(desc=title, total=1, bar_format=shape, disable=hidden, miniters=0, delay=0.5) as bar:
        yield lambda share: bar.update(min(share, 1 - bar.n))


def built_table(verbosity: int, stones: int | None = None) -> TableFile:
    """The table in the data folder, built first if need be."""
    from bots.solver.tables import ensure

    file = table_file() if stones is None else replace(table_file(), stones=stones)
    if not file.stones:
        return file
    done = 0
    with progress_bar("Endgame table", verbosity) as advance:

        def report(positions: int) -> None:
            nonlocal done
            advance((positions - done) / table_bytes(file.stones))
            done = positions

        try:
            ensure(file, report)
        except OSError as error:
            raise CommandError(f"Can't build {file.path}: {error.strerror}.") from None
        except MemoryError:
            raise CommandError(f"Can't build {file.path}: not enough memory.") from None
    return file


def add_table_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--table-stones",
        type=number_within(2, 28),
        default=26,
        metavar="N",
        help="the endgame table to build and use: 24 takes 1.3 GB of disk and as much memory, "
        "26 takes 2.7 GB and 28 takes 5.6 GB (default: %(default)s)",
    )


def large_solver(stones: int, verbosity: int) -> "Solver":
    from bots.solver.tables import solver_for

    # Its memory is about a third of the table's size.
    solver = solver_for(
        built_table(verbosity, stones), max(22, table_bytes(stones).bit_length() - 5)
    )
    # A private copy gets huge pages, which a mapped file does not.
    solver.table = solver.table.copy()
    return solver


def read_book(path: Path) -> "Book":
    from bots.solver.book import Book

    try:
        return Book.load(path)
    except (OSError, ValueError, LookupError, EOFError, BadZipFile, zlib.error) as error:
        raise CommandError(f"Can't read the book {path}: {error}") from None


def stop_on_ctrl_c() -> None:
    """Python would notice it only once the compiled search has returned."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

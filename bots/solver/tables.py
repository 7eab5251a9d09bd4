"""Builds the endgame table's file, and maps it into memory for a process's solver."""

import mmap
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import numpy as np

from bots.solver.endgames import EndgameTable, compute
from bots.solver.exact import Solver
from bots.solver.storage import HEADER_BYTES, Stamp, TableFile, table_bytes

# Computed in a second or two, so a game can go on while the real table is missing.
STAND_IN_STONES = 16


def ensure(file: TableFile, report: Callable[[int], object] = lambda positions: None) -> None:
    """Builds the table unless it is there and sound. Of several processes, one does the work."""
    if file.is_sound():
        return
    with file.lock():
        if file.is_sound():
            return
        file.make_room()
        started_s, total = time.time(), table_bytes(file.stones)

        def progress(positions: int) -> None:
            # The first parts fit the processor's caches, and would promise too much.
            if positions > total / 20:
                file.promise(started_s + 1.2 * (time.time() - started_s) * total / positions)
            report(positions)

        try:
            file.promise(None)
            file.write(compute(file.stones, progress).data)
        finally:
            file.promise(None)


def mapped(file: TableFile) -> EndgameTable | None:
    """The table, in memory that all processes share. None if it is missing or damaged."""
    with suppress(OSError):
        stamp = file.stamp()
        with file.path.open("rb") as opened:
            if file.checks_out(opened):
                memory = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
                return np.frombuffer(memory, np.int8, offset=HEADER_BYTES)
        # A disk's own fault leaves the stamp as it was, so the server would never notice.
        if file.stamp() == stamp:
            file.path.unlink()
    return None


_current: dict[tuple[TableFile, Stamp | None], Solver] = {}


def solver_for(file: TableFile, memory_bits: int = 22) -> Solver:
    """This process's solver. It is made anew, with the file checked, whenever the file changes."""
    key = file, file.stamp()
    if key not in _current:
        _current.clear()
        table = mapped(file)
        _current[key] = Solver(_stand_in() if table is None else table, memory_bits)
    return _current[key]


@cache
def _stand_in() -> EndgameTable:
    return compute(STAND_IN_STONES)

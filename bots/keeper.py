"""Keeps a server's endgame table sound, and knows when it will be ready."""

import logging
import math
import multiprocessing
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.process import BaseProcess

from django.conf import settings

from bots import worker
from bots.solver.storage import Stamp, TableFile, table_bytes
from games.rules.protocol import Json
from live import background
from live.line import in_supervisor

logger = logging.getLogger(__name__)

# For a first guess, until the build has timed itself.
POSITIONS_A_SECOND = 10_000_000
STARTING_S = 5
LONGEST_PAUSE_S = 60
READY: Json = {"state": "ready"}


def table_file() -> TableFile:
    return TableFile(settings.DATA_DIR / "solver", settings.SOLVER_STONES)


class Keeper:
    """A process of its own checks or builds the table at the start, and when the file changes."""

    def __init__(self) -> None:
        self._checked: Stamp | None = None
        self._builder: BaseProcess | None = None
        self._failures = 0
        self._retry_at_s = 0.0
        self._supervisors_view: Json | None = None

    @property
    def ready(self) -> bool:
        if self._supervisors_view:
            return self._supervisors_view == READY
        return self._checked is not None or not table_file().stones

    def view(self) -> Json:
        if self.ready:
            return READY
        if self._supervisors_view:
            return self._supervisors_view
        file = table_file()
        left_s = file.promised_in_s()
        if self._failures and (left_s is None or self._builder is None):
            return {"state": "failed"}
        if left_s is None:
            unbuilt = 0 if file.stamp() else table_bytes(file.stones)
            left_s = STARTING_S + unbuilt / POSITIONS_A_SECOND
        return {"state": "building", "seconds": 5 * max(1, math.ceil(left_s / 5))}

    def start(self) -> None:
        if table_file().stones:
            background.repeat(self._tend, every_s=0.5)

    def follow_supervisor(self) -> None:
        """For a worker, in place of `start`."""
        if table_file().stones:
            background.repeat(self._ask_supervisor, every_s=1)

    async def _ask_supervisor(self) -> None:
        with suppress(BrokenProcessPool):
            self._supervisors_view = await _view()

    async def _tend(self) -> None:
        file = table_file()
        if self._builder is not None:
            if self._builder.exitcode is not None:
                self._note_end(file, self._builder.exitcode)
        elif self._checked is None or self._checked != file.stamp():
            self._checked = None
            if time.monotonic() >= self._retry_at_s:
                context = multiprocessing.get_context("spawn")
                builder = context.Process(target=worker.prepare_table, args=(file,), daemon=True)
                builder.start()
                self._builder = builder

    def _note_end(self, file: TableFile, exit_code: int) -> None:
        self._builder = None
        if exit_code == 0:
            self._checked, self._failures = file.stamp(), 0
            return
        self._failures += 1
        pause_s = min(LONGEST_PAUSE_S, 2**self._failures)
        self._retry_at_s = time.monotonic() + pause_s
        logger.warning("The endgame table was not built. The next try is in %d s.", pause_s)


keeper = Keeper()


@in_supervisor
async def _view() -> Json:
    return keeper.view()

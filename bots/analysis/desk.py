"""The positions that analysis boards show now, and what this process has found about them.

Nothing is stored: a page that still wants a position asks again, of whichever process is there.
"""

import logging
import threading
import time
from collections import OrderedDict
from concurrent.futures.process import BrokenProcessPool

from bots import pool
from bots.analysis.appraisal import Appraisal
from bots.keeper import keeper
from live import background
from live.limits import Allowance
from live.refusals import Refusal, RefusedError

logger = logging.getLogger(__name__)

POSITIONS_A_MINUTE = 120
MOST_WAITING = 600
KEPT = 5000
# Pages ask more often than this, so work stops soon after their viewers have moved on.
WANTED_FOR_S = 6.0
PAUSE_A_POSITION_S, LONGEST_PAUSE_S = 0.3, 4.0


class Desk:
    def __init__(self) -> None:
        self._found: OrderedDict[str, Appraisal] = OrderedDict()
        self._wanted_at_s: dict[str, float] = {}
        self._lock = threading.Lock()
        self._work = background.alone(self._work_off)

    def look(self, key: str, now_s: float) -> Appraisal | None:
        """Work on it goes on for as long as somebody looks."""
        with self._lock:
            if (appraisal := self._found.get(key)) is None:
                return None
            self._found.move_to_end(key)
            if appraisal.done:
                return appraisal
            self._wanted_at_s[key] = now_s
        background.after_commit(self._work)
        return appraisal

    def ask(self, key: str, *, player_id: int, address: str, now_s: float) -> Appraisal | None:
        """Asking for a position that is known is free."""
        if key not in self._found:
            if len(self._waiting(now_s)) >= MOST_WAITING:
                raise RefusedError(Refusal.ANALYSIS_BUSY)
            codes = Refusal.TOO_FAST, Refusal.MANY_TRIED_HERE
            allowance = Allowance("analysis", POSITIONS_A_MINUTE, 60, *codes)
            allowance.spend(player_id=player_id, address=address)
            self.note(Appraisal(key))
        return self.look(key, now_s)

    def next(self, now_s: float) -> Appraisal | None:
        """Whichever has had the least time, so a new position never waits for a deep search."""
        return min(self._waiting(now_s), key=lambda each: each.spent_s, default=None)

    def pause_s(self, now_s: float) -> float:
        """Until a position's next turn. Asking sooner would only take time from live games."""
        return min(LONGEST_PAUSE_S, PAUSE_A_POSITION_S * len(self._waiting(now_s)))

    def note(self, appraisal: Appraisal) -> None:
        with self._lock:
            self._found[appraisal.key] = appraisal
            if len(self._found) > KEPT:
                self._found.popitem(last=False)

    def _waiting(self, now_s: float) -> list[Appraisal]:
        with self._lock:
            self._wanted_at_s = {
                key: at_s
                for key, at_s in self._wanted_at_s.items()
                if now_s - at_s < WANTED_FOR_S and key in self._found and not self._found[key].done
            }
            return [self._found[key] for key in self._wanted_at_s]

    async def _work_off(self) -> None:
        try:
            while keeper.ready and (appraisal := self.next(time.monotonic())):
                self.note(await _step(appraisal))
        except BrokenProcessPool:
            logger.warning("The reviews' process died. Its step will be taken again.")


async def _step(appraisal: Appraisal) -> Appraisal:
    try:
        return await pool.appraise(appraisal)
    except BrokenProcessPool:
        raise
    except Exception:
        # It would stay first in line for as long as its page is open.
        logger.exception("The analysis of %s failed", appraisal.key)
        return Appraisal(appraisal.key, done=True)


desk = Desk()

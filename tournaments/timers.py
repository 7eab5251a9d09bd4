"""The loops that pair rounds and tend boards."""

import asyncio
import logging
from datetime import datetime

from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from games import uptime
from live import background
from live.database import in_thread
from live.peers import sweep
from live.quarantine import Quarantine
from tournaments.actions import boards, rounds
from tournaments.models import Round
from tournaments.systems.pairing import Draw, next_round
from tournaments.systems.records import System
from tournaments.worker import pair_apart

logger = logging.getLogger(__name__)

# Up to here a Swiss round takes less time than starting a process would.
PAIRED_AT_ONCE = 48
DUTCH_PATIENCE_S = 5 * 60
LEASE_S = 5

_failing = Quarantine[int]("tournaments.boards")


def start() -> None:
    sweep(_tend_boards, every_s=0.25)
    sweep(_pair_requested_rounds, every_s=1, may_take_s=2 * DUTCH_PATIENCE_S)


async def _tend_boards() -> None:
    # A board at a time, so that moves get their turn at the database in between.
    for pairing_id in await uptime.act(boards.due_boards):
        await uptime.act(_tend, pairing_id=pairing_id)
        background.note_progress(_tend_boards)


def _tend(*, pairing_id: int, now: datetime) -> None:
    if pairing_id not in _failing.keys(now):
        with _failing.trying(pairing_id, now):
            boards.tend(pairing_id=pairing_id, now=now)


def _is_quick(draw: Draw) -> bool:
    return draw.event.system is not System.SWISS or draw.event.players <= PAIRED_AT_ONCE


def pair_if_quick(*, round_id: int, now: datetime) -> None:
    """For the request that asked for the round. Any other is left to the loop."""
    if (wanted := rounds.draw_for(round_id=round_id, now=now)) and _is_quick(wanted[0]):
        rounds.store_pairs(round_id=round_id, pairs=next_round(wanted[0]), ids=wanted[1], now=now)


async def _pair_requested_rounds() -> None:
    requested = Round.objects.filter(status=Round.Status.REQUESTED).order_by("pk")
    for round_id in await in_thread(list, requested.values_list("pk", flat=True)):
        # The lease only saves work. Pairs that arrive second are dropped.
        if await in_thread(cache.add, f"pairing:{round_id}", True, LEASE_S):
            await _pair(round_id)
            background.note_progress(_pair_requested_rounds)


async def _pair(round_id: int) -> None:
    if (wanted := await asyncio.to_thread(_draw_for, round_id)) is None:
        return
    draw, ids = wanted
    for dutch in (True, False):
        work = asyncio.ensure_future(
            asyncio.to_thread(pair_apart, draw, dutch=dutch, within_s=DUTCH_PATIENCE_S)
        )
        while not (await asyncio.wait([work], timeout=LEASE_S / 2))[0]:
            await in_thread(cache.set, f"pairing:{round_id}", True, LEASE_S)
        if (pairs := work.result()) is not None:
            facts = {"round_id": round_id, "pairs": pairs, "ids": ids, "simplified": not dutch}
            await uptime.act(rounds.store_pairs, **facts)
            return
        logger.warning("Pairing %s players ran out of time or memory", draw.event.players)


def _draw_for(round_id: int) -> tuple[Draw, list[int]] | None:
    """Reading a large event would hold up the thread that stores moves."""
    try:
        return rounds.draw_for(round_id=round_id, now=timezone.now())
    finally:
        connection.close()

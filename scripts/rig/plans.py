"""Which faults a run has: each kind in turn, or many that are drawn by lot."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from scripts.rig.breaking import Run
from scripts.rig.crowd import Ledger

CHECK_EVERY = 25


class Fault(NamedTuple):
    name: str
    cause: Callable[[Run, float], Awaitable[None]]
    needs: set[str]
    """What no other fault may break meanwhile. A server that starts needs the services."""
    weight: int
    """Among the drawn ones. Those that take long to mend are rare."""
    in_turn: float | None = None
    """Its length, in outages, if it is one of those that come in turn."""


_SERVICES = {"postgresql", "redis"}
_FIRST, _SECOND = {"first", *_SERVICES}, {"second", *_SERVICES}
FAULTS = {
    "default": [
        Fault("The process is killed", Run.kill_all, {"first"}, 20, 1),
        Fault("The disk is full", Run.fill_disk, {"first"}, 40, 1),
        Fault("The process gets SIGTERM", Run.stop_first, {"first"}, 5, 0),
        Fault("The process is frozen", Run.freeze_first, {"first"}, 35),
    ],
    "services": [
        Fault("A worker is killed", Run.kill_worker, {"first"}, 22, 0),
        # Its players' clocks run meanwhile, so it is far shorter than they are.
        Fault("A worker is frozen", Run.freeze_worker, {"first"}, 20, 1 / 6),
        Fault("The workers are replaced", Run.replace_workers, _FIRST, 4, 0),
        Fault("The supervisor is killed", Run.kill_first, _FIRST, 3, 0),
        Fault("The other server is killed", Run.kill_second, _SECOND, 3),
        Fault("All are killed", Run.kill_all, _FIRST | _SECOND, 2, 1),
        Fault("Redis is restarted, empty", Run.restart_redis, {"redis"}, 20, 1),
        Fault("PostgreSQL crashes and restarts", Run.restart_postgresql, {"postgresql"}, 8, 1),
        Fault("PostgreSQL cuts its connections", Run.cut_connections, {"postgresql"}, 16),
        Fault("The supervisor gets SIGTERM", Run.stop_first, _FIRST, 2),
        Fault("The other server gets SIGTERM", Run.stop_second, _SECOND, 2, 0),
    ],
}
POOLER = Fault("PgBouncer is killed", Run.restart_pgbouncer, {"postgresql"}, 8, 1 / 6)


class Drawn(NamedTuple):
    fault: Fault
    for_s: float
    next_after_s: float


def draw(faults: list[Fault], count: int, seed: int) -> list[Drawn]:
    """Most are short. Some last until pages give their sockets up and leases run out."""
    chance = random.Random(seed)
    return [
        Drawn(fault, min(0.2 + chance.expovariate(1 / 2), 12), chance.uniform(0.3, 2))
        for fault in chance.choices(faults, [fault.weight for fault in faults], k=count)
    ]


async def in_turn(run: Run, ledger: Ledger, faults: list[Fault], outage_s: float) -> None:
    for fault in faults:
        if fault.in_turn is not None and not run.found:
            ledger.stage = f"in or after: {fault.name}"
            await fault.cause(run, fault.in_turn * outage_s)
            await _recover(run, fault.name)


async def as_drawn(run: Run, ledger: Ledger, plan: list[Drawn]) -> None:
    """A fault waits only for those that need the same things, so they overlap."""
    caused = Counter[str]()
    for first in range(0, len(plan), CHECK_EVERY):
        latest: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as faults:
            for fault, for_s, next_after_s in plan[first : first + CHECK_EVERY]:
                if under_way := {latest[n] for n in fault.needs & latest.keys()}:
                    await asyncio.wait(under_way)
                if run.found:
                    return
                caused[fault.name] += 1
                ledger.stage = f"in or after fault {caused.total()}: {fault.name}"
                task = faults.create_task(_cause(run, fault, for_s, next_after_s))
                latest |= dict.fromkeys(fault.needs, task)
                await asyncio.sleep(next_after_s)
        await _recover(run, f"{caused.total()} faults")
    for name, count in caused.most_common():
        print(f"  {count:>4} times: {name}")


async def _cause(run: Run, fault: Fault, for_s: float, then_s: float) -> None:
    await fault.cause(run, for_s)
    # So that the next one finds moves on their way.
    await asyncio.sleep(then_s / 2)


async def _recover(run: Run, name: str) -> None:
    mended_s = time.monotonic()
    await run.play_goes_on(f"after this: {name}")
    print(f"  {name}: all had moved on {time.monotonic() - mended_s:.1f} s after", flush=True)
    await run.health_says("ok")

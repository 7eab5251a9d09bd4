"""Steady load on a server, and what it cost."""

import asyncio
import gc
import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from scripts.rig.connection import ANSWER_WITHIN_S
from scripts.rig.sites import Server
from scripts.rig.tabs import PATIENCE_S, Tab

_AT_ONCE = 25


class Mover(Protocol):
    async def step(self) -> float:
        """Makes one move, and returns the seconds until the other side had it."""


class Metered(Protocol):
    def cpu_s(self) -> float: ...


@dataclass(frozen=True)
class Window:
    cpu_ms: float
    """All of the server's, for each move."""
    delays_ms: list[float]

    def percentile(self, share: float) -> float:
        return sorted(self.delays_ms)[int(share / 100 * (len(self.delays_ms) - 1))]

    def __add__(self, other: "Window") -> "Window":
        delays_ms = self.delays_ms + other.delays_ms
        spent_ms = sum(each.cpu_ms * len(each.delays_ms) for each in (self, other))
        return Window(spent_ms / len(delays_ms), delays_ms)


class Opponents:
    """Two members who play random legal moves to the end, and then a rematch."""

    def __init__(self, port: int, seating: dict[str, Any], seed: int) -> None:
        self.tabs = [Tab([port], seating["game"], session) for session in seating["sessions"]]
        self.acknowledged: list[tuple[str, int, str]] = []
        self.onlookers: list[Tab] = []
        self._chance = random.Random(seed)

    async def step(self) -> float:
        # Spectators have computers of their own: this one's work for them is not the site's delay.
        for tab in self.onlookers:
            tab.set_reading(False)
        delay_s = await self.move()
        for tab in self.onlookers:
            tab.set_reading(True)
        if self.tabs[0].state["outcome"]:
            await self.rematch()
        return delay_s

    async def move(self, move: str | None = None) -> float:
        state = self.tabs[0].state
        mover, opponent = self.tabs[state["turn"]], self.tabs[-1 - state["turn"]]
        ply, move = len(state["moves"]), move or self._chance.choice(state["legal"])
        sent_s = time.perf_counter()
        await mover.play(move)
        self.acknowledged.append((state["id"], ply, move))
        for tab in self.tabs:
            await tab.until(lambda tab=tab: len(tab.state["moves"]) > ply)  # type: ignore[misc]
        return float(opponent.state_at_s - sent_s)

    async def rematch(self) -> None:
        first = self.tabs[0]

        def successor() -> str | None:
            later = first.latest_game if first.latest_game != first.game else None
            return first.rematch.get("next") or later

        async with asyncio.timeout(PATIENCE_S):
            while not (game := successor()):
                for tab in self.tabs:
                    await tab.insist("ask_rematch", unless=successor, game=first.game)
                # The first request can run out while the other player is reconnecting.
                with suppress(TimeoutError):
                    await first.until(successor, ANSWER_WITHIN_S)
        for tab in (*self.tabs, *self.onlookers):
            await tab.go_to(game)
        for tab in (*self.tabs, *self.onlookers):
            await tab.ready()


async def seat(
    server: Server, seatings: Sequence[dict[str, Any]], *, first_seed: int = 0
) -> list[Opponents]:
    pairs: list[Opponents] = []
    for first in range(0, len(seatings), _AT_ONCE):
        batch = enumerate(seatings[first : first + _AT_ONCE], first_seed + first)
        pairs += [Opponents(server.port, seating, seed) for seed, seating in batch]
        for pair in pairs[first:]:
            for tab in pair.tabs:
                await tab.ready()
    return pairs


async def drive(
    server: Metered,
    movers: Sequence[Mover],
    *,
    per_s: float,
    for_s: float,
    until: Callable[[], bool] = lambda: False,
) -> Window:
    """Moves come at random moments, and do not wait for earlier ones to finish."""
    chance, idle, delays_ms = random.Random(1), deque(movers), list[float]()
    random.shuffle(idle)

    async def step(mover: Mover) -> None:
        delays_ms.append(await mover.step() * 1000)
        idle.append(mover)

    # The driver's own pauses would count as the server's delay.
    gc.freeze()
    gc.disable()
    cpu_s, due_s = server.cpu_s(), time.perf_counter()
    try:
        async with asyncio.TaskGroup() as steps:
            for _ in range(round(per_s * for_s)):
                due_s += chance.expovariate(per_s) if len(movers) > 1 else 1 / per_s
                await asyncio.sleep(max(0, due_s - time.perf_counter()))
                while not idle:
                    await asyncio.sleep(0.01)
                    if len(movers) == 1:
                        due_s = time.perf_counter()
                steps.create_task(step(idle.popleft()))
                if until():
                    break
    finally:
        gc.enable()
    if len(movers) > 1 and time.perf_counter() - due_s > 1 + for_s / 10:
        raise RuntimeError(f"The server did not keep up with {per_s} moves a second")
    return Window((server.cpu_s() - cpu_s) * 1000 / len(delays_ms), delays_ms)

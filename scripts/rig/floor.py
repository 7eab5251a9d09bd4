"""The echo server and its clients, which the site is measured against."""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil
from websockets.asyncio.client import ClientConnection

from scripts.rig.apart import Remote, apart
from scripts.rig.connection import dial
from scripts.rig.load import Window, drive
from scripts.rig.sites import Server, cpu_s_of
from scripts.rig.tabs import PATIENCE_S

_MOVE = json.dumps({"type": "move", "ref": 1, "game": "a" * 12, "ply": 10, "move": "3"})


class _Echoed:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket

    async def step(self) -> float:
        sent_s = time.perf_counter()
        await self.socket.send(_MOVE)
        await self.socket.recv()
        return time.perf_counter() - sent_s


class Echoes:
    def __init__(self, port: int, pid: int) -> None:
        self._port, self._server = port, psutil.Process(pid)
        self._movers: list[_Echoed] = []

    def cpu_s(self) -> float:
        return cpu_s_of([self._server])

    async def connect(self, count: int) -> float:
        """Replaces the sockets, and returns the seconds until all the new ones were accepted."""
        await asyncio.gather(*(mover.socket.close() for mover in self._movers))
        await asyncio.sleep(1.5)  # Daphne clears up after closed sockets once a second
        started_s = time.perf_counter()
        dialling = (dial(self._port, open_timeout=PATIENCE_S) for _ in range(count))
        self._movers = [*map(_Echoed, await asyncio.gather(*dialling))]
        return time.perf_counter() - started_s

    async def measure(self, per_s: float, for_s: float) -> Window:
        await drive(self, self._movers, per_s=per_s, for_s=0.5)
        return await drive(self, self._movers, per_s=per_s, for_s=for_s)


@asynccontextmanager
async def echo_floor() -> AsyncIterator[Remote]:
    """`Echoes`, apart from the site's clients, whose heartbeats would slow it."""
    server = Server(["-m", "scripts.rig.echo"], dict(os.environ))
    try:
        await server.start()
        async with apart(Echoes, server.port, server.process.pid) as echoes:
            yield echoes
    finally:
        server.kill()

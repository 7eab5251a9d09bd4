"""The processes that bots think in, so that a search never delays another game."""

import asyncio
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from bots import worker

WORKERS = max(1, min(4, (os.cpu_count() or 2) // 2))

_pool: ProcessPoolExecutor | None = None


def _running() -> ProcessPoolExecutor:
    global _pool
    if _pool is None:
        # Forking would copy the server's threads' locks and its open connections.
        _pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), worker.prepare)
    return _pool


def start() -> Future[int]:
    """Starts every worker. The future is done once one of them has compiled the search."""
    first, *_ = [_running().submit(os.getpid) for _ in range(WORKERS)]
    return first


def stop() -> None:
    global _pool
    if _pool is not None:
        _pool.shutdown(wait=False, cancel_futures=True)
        _pool = None


async def think(board: tuple[int, ...], side: int, strength: int) -> int:
    pool = _running()
    try:
        return await asyncio.wrap_future(pool.submit(worker.think, board, side, strength))
    except BrokenProcessPool:
        if pool is _pool:
            stop()  # the next turn gets a new pool
        raise

"""Pairs a large field in a process of its own: a thread would share the games' core and memory."""

import multiprocessing
from multiprocessing.connection import Connection

from live.workers import be_nicer, follow_server
from tournaments.systems.pairing import Draw, next_round
from tournaments.systems.records import Round


def pair_apart(draw: Draw, *, dutch: bool, within_s: float) -> Round | None:
    """None if the process died, or was still at it after `within_s`."""
    # Forking would copy the server's threads' locks and its open connections.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_pair, args=(draw, dutch, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            return ours.recv() if ours.poll(within_s) else None
        except EOFError:
            return None
        finally:
            process.kill()
            process.join()


def _pair(draw: Draw, dutch: bool, answer: Connection) -> None:
    follow_server()
    be_nicer(10)
    answer.send(next_round(draw, dutch=dutch))

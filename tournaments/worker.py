"""Pairs a large field in a process of its own: a thread would share the games' core and memory."""

from functools import partial

from live.workers import run_apart
from tournaments.systems.pairing import Draw, next_round
from tournaments.systems.records import Round


def pair_apart(draw: Draw, *, dutch: bool, within_s: float) -> Round | None:
    """None if the process died, or was still at it after `within_s`."""
    return run_apart(partial(next_round, draw, dutch=dutch), within_s=within_s)

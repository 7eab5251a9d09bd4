"""Measures both ways of running against their targets. Exits with 1 if one is missed."""

import argparse
import asyncio
import gc
import os
import resource
import signal
import sys

from scripts.rig import events, moves, rounds, scale, size, speed
from scripts.rig.report import Report
from scripts.rig.sites import WAYS

MEASURES = {
    "moves": moves.moves,
    "crowd": scale.crowd,
    "workers": scale.workers,
    "rounds": rounds.rounds,
    "spectators": speed.spectators,
    "bots": speed.bots,
    "training": speed.training,
    "growth": size.growth,
    "page": size.page,
    "tournaments": events.tournaments,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--way", choices=WAYS, help="default: both")
    parser.add_argument("--only", choices=MEASURES, nargs="+", default=list(MEASURES))
    parser.add_argument(
        "--seconds",
        type=int,
        default=30,
        choices=range(2, 121),
        metavar="2..120",
        help="the length of each timed stretch; default: %(default)s",
    )
    options = parser.parse_args()
    # So that its servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (16_384 if most < 0 else min(16_384, most), most))
    report = Report()
    for way in [options.way] if options.way else WAYS:
        print(f"{WAYS[way]} ({os.cpu_count()} cores, load {os.getloadavg()[0]:.1f})", flush=True)
        for name in options.only:
            asyncio.run(MEASURES[name](way, report, options.seconds))
            gc.unfreeze()
    sys.exit(f"Missed: {'; '.join(report.missed)}" if report.missed else 0)


if __name__ == "__main__":
    main()

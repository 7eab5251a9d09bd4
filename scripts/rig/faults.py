"""Breaks a busy site in several ways, then checks that nothing was lost. Exits with 1 if not."""

import argparse
import asyncio
import signal
import sys
from dataclasses import dataclass
from typing import Any

from scripts.rig import plans
from scripts.rig.audit import faults_in
from scripts.rig.breaking import Run, until
from scripts.rig.contest import Contestant, SeatTab, organise
from scripts.rig.crowd import Ledger, Visitor, gather_round, route
from scripts.rig.sites import WAYS, Site, new_site
from scripts.rig.tabs import Message, close_all

WORKERS = 2


@dataclass(frozen=True)
class Trial:
    games: int
    entrants: int
    outage_s: int
    seed: int
    drawn: int
    """How many faults are drawn by lot. Without any, each kind comes in turn."""

    @property
    def settings(self) -> dict[str, str]:
        """In turn, the waits and the clocks are shorter than an outage: charging one ends games."""
        if self.drawn:
            return {"MANGALA_FIRST_MOVE_SECONDS": "120", "MANGALA_NEXT_SET_SECONDS": "2"}
        return {
            "MANGALA_FIRST_MOVE_SECONDS": str(self.outage_s - 2),
            "MANGALA_OFFLINE_SECONDS": str(self.outage_s - 5),
            "MANGALA_ABSENCE_SECONDS": "1",
            "MANGALA_NEXT_SET_SECONDS": "2",
        }

    @property
    def records(self) -> list[tuple[str, dict[str, Any]]]:
        clock_s = 600 if self.drawn else self.outage_s - 4
        people = {"clock_s": clock_s, "midway": True, "online": True, "rated": True}
        event = {"format": "double_round_robin", "clock": "10+5", "rated": True}
        return [
            ("event", {"entrants": self.entrants, **event}),
            ("pairs", {"count": self.games, "seed": self.seed, **people}),
            ("pairs", {"count": self.games // 2, "sets": 3, "seed": self.seed + 1, **people}),
            ("pairs", {"count": 1 + self.games // 20, "bot": "easy", "seed": self.seed}),
        ]

    def longest_thought_s(self, number: int) -> float:
        """Only two players' first ten games are rated, so in a long run some take their time."""
        usual_s = 0.4 if self.games < 10 else 0.8
        return usual_s * (1 + number % 5 if self.drawn else 1)


async def survive(way: str, trial: Trial, *, pooled: bool) -> list[str]:
    async with new_site(way, pooled, **trial.settings) as site:
        run, ledger = Run(site, trial.seed, watchful=not trial.drawn), Ledger()
        event, *groups = await site.all_records(*trial.records)
        shares = [1] if way == "default" else [WORKERS, 1]
        servers = [site.new_server(workers=workers) for workers in shares]
        # Clients keep trying, so they are there as soon as the first server starts the clocks.
        ports = [each.port for each, n in zip(servers, shares, strict=True) for _ in range(n)]
        seatings = [seating for group in groups for seating in group]
        run.visitors = _gather(seatings, event, ports, ledger, trial)
        faults = plans.FAULTS[way] + [plans.POOLER] * pooled
        async with asyncio.TaskGroup() as crowd:
            tasks = [crowd.create_task(visitor.carry_on()) for visitor in run.visitors]
            organiser = crowd.create_task(organise(ports, event, ledger))
            await asyncio.gather(*(server.start() for server in servers))
            await until(lambda: bool(ledger.rounds_started))
            await run.play_goes_on("at the start")
            if trial.drawn:
                await plans.as_drawn(run, ledger, plans.draw(faults, trial.drawn, trial.seed))
            else:
                await plans.in_turn(run, ledger, faults, trial.outage_s)
            ledger.winding_down, ledger.stage = True, "at the end"
            await organiser
            # Twice, since a last rematch or round may have been on its way.
            for _ in range(2):
                await asyncio.sleep(2)
                await until(lambda: all(visitor.is_done for visitor in run.visitors))
            for task in tasks:
                task.cancel()
        return run.found + await _audit(site, event, ledger, run.visitors) + site.tracebacks()


def _gather(
    seatings: list[Message], event: Message, ports: list[int], ledger: Ledger, trial: Trial
) -> list[Visitor]:
    visitors: list[Visitor] = []
    for number, seating in enumerate(seatings):
        for visitor in gather_round(
            seating, route(ports, number), ledger, f"{trial.seed} {number}"
        ):
            visitor.longest_thought_s = trial.longest_thought_s(number)
            visitors.append(visitor)
    for number, session in enumerate(event["sessions"]):
        tab = SeatTab(route(ports, number), event["code"], session)
        visitors.append(Contestant(tab, None, ledger, f"{trial.seed} entrant {number}"))
        visitors[-1].longest_thought_s = trial.longest_thought_s(1)
    return visitors


async def _audit(site: Site, event: Message, ledger: Ledger, visitors: list[Visitor]) -> list[str]:
    stored, results, ratings = await site.all_records(
        ("stored", {}), ("event_results", {"code": event["code"]}), ("ratings", {})
    )
    await close_all(visitor.tab for visitor in visitors)
    followed = sum(map(bool, stored["previous"].values()))
    print(
        f"  {len(ledger.acknowledged)} moves acknowledged in {len(stored['games'])} games, "
        f"{followed} of them rematches or later sets; {len(stored['matches'])} matches, "
        f"{len(results['boards'])} tournament boards and {len(ratings['entries'])} rating changes"
    )
    showing = [(visitor.tab.game, visitor.tab.state) for visitor in visitors]
    return faults_in(stored | {"event": results, "ratings": ratings}, ledger, showing)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--way", choices=WAYS, help="default: both")
    parser.add_argument(
        "--short", action="store_true", help="4 games and shorter outages, as in CI"
    )
    parser.add_argument(
        "--faults",
        type=int,
        default=0,
        metavar="N",
        help="draw N short faults, which may overlap; default: each kind in turn",
    )
    parser.add_argument(
        "--seed", type=int, default=1, help="chooses the faults, the moves and their pace"
    )
    parser.add_argument(
        "--pgbouncer", action="store_true", help="the services, behind its transaction mode"
    )
    options = parser.parse_args()
    if options.faults < 0:
        parser.error("--faults can't be negative")
    if options.pgbouncer and options.way == "default":
        parser.error("--pgbouncer needs --way services")
    # So that its servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    games, entrants, outage_s = (4, 4, 12) if options.short else (40, 16, 30)
    trial, found = Trial(games, entrants, outage_s, options.seed, options.faults), []
    chosen = "services" if options.pgbouncer else options.way
    for way in [chosen] if chosen else WAYS:
        print(WAYS[way] + ", behind PgBouncer" * options.pgbouncer, flush=True)
        found += asyncio.run(survive(way, trial, pooled=options.pgbouncer))
    if found:
        sys.exit("\n".join(found))
    print("Nothing was lost.")


if __name__ == "__main__":
    main()

"""Players who carry on by themselves through anything, and remember what they were told."""

import asyncio
import random
from dataclasses import dataclass, field
from typing import Any

from scripts.rig.tabs import Message, Tab


@dataclass
class Ledger:
    acknowledged: list[tuple[str, int, str]] = field(default_factory=list)
    shown: set[tuple[str, tuple[str, ...]]] = field(default_factory=set)
    """Every list of moves that any client was sent."""
    winners: set[tuple[str, int | None]] = field(default_factory=set)
    """Of every ending that any client was sent."""
    rounds_started: set[int] = field(default_factory=set)
    winding_down: bool = False
    stage: str = "at the start"
    ended_in: dict[str, str] = field(default_factory=dict)

    def note(self, state: Message) -> None:
        self.shown.add((state["id"], tuple(state["moves"])))
        if state["outcome"]:
            self.winners.add((state["id"], state["outcome"]["winner"]))
            self.ended_in.setdefault(state["id"], self.stage)


class Visitor:
    """Plays from a seat, or only watches, and follows the series from game to game."""

    waits_for_rounds = False
    longest_thought_s = 0.4

    def __init__(self, tab: Tab, seat: int | None, ledger: Ledger, seed: str) -> None:
        self.tab, self.moves_seen = tab, 0
        self._seat, self._ledger, self._seed = seat, ledger, seed
        self._last = ("", 0)
        self._games = 0
        self._left: set[str] = set()
        tab.on_state = self._saw

    def _saw(self, state: Message) -> None:
        self._ledger.note(state)
        if (place := (state["id"], len(state["moves"]))) != self._last:
            self._last = place
            self.moves_seen += 1

    @property
    def is_done(self) -> bool:
        tab = self.tab
        return (
            bool(tab.state.get("outcome")) and tab.latest_game == tab.game and not tab.match_goes_on
        )

    async def carry_on(self) -> None:
        pace = random.Random(self._seed)
        while True:
            longest_s = 0.1 if self._ledger.winding_down else self.longest_thought_s
            await asyncio.sleep(pace.uniform(0.06, longest_s))
            await self._act()

    async def _act(self) -> None:
        tab = self.tab
        if not tab.state:
            return
        if not tab.state["outcome"]:
            if tab.state["turn"] == self._seat:
                await self._move(tab.state)
        elif tab.latest_game not in (tab.game, *self._left):
            self._left.add(tab.game)
            self._games += 1
            await tab.go_to(tab.latest_game)
        elif tab.match_goes_on:
            # Every other break is left to run out.
            if self._seat is not None and self._games % 2:
                await tab.ask("next_set", game=tab.game)
        elif self._wants_rematch() and await tab.ask("ask_rematch", game=tab.game):
            await asyncio.sleep(1)

    def _wants_rematch(self) -> bool:
        rematch = self.tab.rematch
        asked = rematch.get("state") == "asked" and rematch["by_me"]
        return self._seat is not None and not self._ledger.winding_down and not asked

    async def _move(self, state: Message) -> None:
        ply = len(state["moves"])
        # The same choice after a lost answer, as the page sends its move again.
        move = random.Random(f"{self._seed} {self._games} {ply}").choice(state["legal"])
        if await self.tab.ask("move", game=state["id"], ply=ply, move=move) is None:
            self._ledger.acknowledged.append((state["id"], ply, move))


def route(ports: list[int], place: int) -> list[int]:
    """The order in which a client tries the ports. Neighbours begin at different ones."""
    return ports[place % len(ports) :] + ports[: place % len(ports)]


def gather_round(
    seating: dict[str, Any], ports: list[int], ledger: Ledger, seed: str
) -> list[Visitor]:
    """The players and one spectator."""
    seats: list[tuple[int | None, str]] = [*enumerate(seating["sessions"]), (None, "")]
    return [
        Visitor(Tab(route(ports, i), seating["game"], session), seat, ledger, f"{seed} {seat}")
        for i, (seat, session) in enumerate(seats)
    ]

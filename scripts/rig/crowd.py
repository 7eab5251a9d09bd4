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
    winding_down: bool = False
    longest_thought_s: float = 0.4
    stage: str = "at the start"
    ended_in: dict[str, str] = field(default_factory=dict)

    def note(self, state: Message) -> None:
        self.shown.add((state["id"], tuple(state["moves"])))
        if state["outcome"]:
            self.ended_in.setdefault(state["id"], self.stage)


class Visitor:
    """Plays from a seat, or only watches, and follows the series from game to game."""

    def __init__(self, tab: Tab, seat: int | None, ledger: Ledger, seed: str) -> None:
        self.tab, self.moves_seen = tab, 0
        self._seat, self._ledger, self._seed = seat, ledger, seed
        self._last = ("", 0)
        self._games = 0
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
        tab, pace, left = self.tab, random.Random(self._seed), set[str]()
        while True:
            longest_s = 0.1 if self._ledger.winding_down else self._ledger.longest_thought_s
            await asyncio.sleep(pace.uniform(0.06, longest_s))
            if not tab.state:
                continue
            if not tab.state["outcome"]:
                if tab.state["turn"] == self._seat:
                    await self._move(tab.state)
            elif tab.latest_game not in (tab.game, *left):
                left.add(tab.game)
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


def gather_round(
    seating: dict[str, Any], ports: list[int], ledger: Ledger, seed: str
) -> list[Visitor]:
    """The players and one spectator, each starting on another port where there are several."""
    seats: list[tuple[int | None, str]] = [*enumerate(seating["sessions"]), (None, "")]
    return [
        Visitor(
            Tab(ports[i % 2 :] + ports[: i % 2], seating["game"], session),
            seat,
            ledger,
            f"{seed} {seat}",
        )
        for i, (seat, session) in enumerate(seats)
    ]


def faults_in(stored: dict[str, Any], ledger: Ledger, visitors: list[Visitor]) -> list[str]:
    """Compares the database with all that the clients were told."""
    games, found = stored["games"], []
    for game, ply, move in ledger.acknowledged:
        if games[game]["moves"][ply : ply + 1] != [move]:
            found.append(f"Move {ply} of {game} was acknowledged and is not stored")
    if len({(game, ply) for game, ply, _ in ledger.acknowledged}) != len(ledger.acknowledged):
        found.append("A move was acknowledged twice")
    for game, moves in ledger.shown:
        if tuple(games[game]["moves"][: len(moves)]) != moves:
            found.append(f"A client was shown moves of {game} that are not stored")
    for tab in (visitor.tab for visitor in visitors):
        if tab.state != games[tab.game] or tab.game in stored["previous"].values():
            found.append(f"A client does not show the stored state of {tab.game}")
    for game in games.values():
        if (ending := (game["outcome"] or {}).get("ending", "stuck")) != "played_out":
            found.append(
                f"{game['id']} was not played out: {ending}, {ledger.ended_in.get(game['id'])}"
            )
    for match in stored["matches"]:
        if fault := _fault_in_match(match, games):
            found.append(f"Match {match['id']} {fault}")
    return found


def _fault_in_match(match: Message, games: dict[str, Message]) -> str | None:
    sets = [games[box["game"]] for box in match["boxes"]]
    if match["ending"] != "played_out":
        return f"was not played out: {match['ending'] or 'stuck'}"
    lead, first = 0, sets[0]["starter"]
    for played, game in enumerate(sets, start=1):
        if (game["set"], game["starter"]) != (played, (first + played - 1) % 2):
            return f"has set {game['set']} out of turn"
        lead += {0: 1, 1: -1, None: 0}[game["outcome"]["winner"]]
        left = match["sets"] - played
        if (left == 0 or abs(lead) > left) != (game is sets[-1]):
            return "did not stop just when it was decided"
    return None

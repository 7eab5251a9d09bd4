"""A tournament on screens whose organiser and players carry on through anything."""

import asyncio
import re
from contextlib import suppress
from http.client import HTTPException
from itertools import cycle

from scripts.rig.crowd import Ledger, Visitor
from scripts.rig.tabs import Message, Tab
from scripts.rig.web import Browser

_NEXT_STEPS = (
    re.compile(r'(?s)/do/(start)/.*?name="(round_id)" value="(\d+)"'),
    re.compile(r'(?s)/do/(pair)/.*?name="(number)" value="(\d+)"'),
)


class SeatTab(Tab):
    """The waiting page and the board in one."""

    def __init__(self, ports: list[int], code: str, session: str) -> None:
        super().__init__(ports, "", session)
        self._code = code
        self.player_id: int | None = None
        self.called_to: str | None = None

    async def _watch(self) -> None:
        await self._send("watch_tournament", code=self._code)
        if self.game:
            await super()._watch()

    async def _receive(self, message: Message) -> None:
        if message["type"] == "me":
            self.player_id = message["player"]["id"]
        elif message["type"] == "tournament_seat":
            self.called_to = message["game"]
        await super()._receive(message)


class Contestant(Visitor):
    tab: SeatTab
    waits_for_rounds = True

    @property
    def is_done(self) -> bool:
        return not self.tab.called_to and (not self.tab.game or bool(self.tab.state.get("outcome")))

    async def _act(self) -> None:
        tab, state = self.tab, self.tab.state
        if state and not state["outcome"]:
            if state["seats"][state["turn"]]["player"]["id"] == tab.player_id:
                await self._move(state)
        elif tab.called_to not in (None, tab.game) and (state or not tab.game):
            self._games += 1
            await tab.go_to(str(tab.called_to))


async def organise(ports: list[int], event: Message, ledger: Ledger) -> None:
    """Presses whatever the desk offers next, again if need be, until the run winds down."""
    path = f"/tournaments/{event['code']}/"
    for browser in cycle([Browser(port, event["organiser"]) for port in ports]):
        if ledger.winding_down:
            return
        with suppress(OSError, HTTPException):
            _, html = await browser.request(f"{path}desk/", part="live")
            if step := next(filter(None, (each.search(html) for each in _NEXT_STEPS)), None):
                verb, name, value = step.groups()
                status, _ = await browser.request(f"{path}do/{verb}/", {name: value}, part="live")
                if verb == "start" and status == 200:
                    ledger.rounds_started.add(int(value))
        await asyncio.sleep(1)

"""The people at a tournament, who use its pages as their browsers would."""

import asyncio
import json
import math
import random
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from games.rules.mangala import MANGALA
from scripts.rig.connection import drops_of
from scripts.rig.tabs import PATIENCE_S, Message, Tab
from scripts.rig.web import Browser
from tournaments.systems.ranking import USUAL_ORDER

ROUNDS = 7
# The server gives FIDE's rules five minutes, and then the simpler way as long.
PAIRING_PATIENCE_S = 600
# As in static/js/tournaments/following.js and site/live_part.js.
_URGENT_S, _POLL_S, _SPREAD_S = 0.15, 4, {"result": 0.15, "round": 0.008}
_THOUGHT_S, _FIRST_LOOK_S, _LAST_LOOK_S = (0.2, 0.6), 2, 2


class EventTab(Tab):
    """An event's page, which asks for its live part again when there is news."""

    longest_pause_s = 5.0

    def __init__(self, browser: Browser, path: str, html: str, tasks: asyncio.TaskGroup) -> None:
        super().__init__([browser.port], "", browser.session)
        self.html = html
        self.event: Message = {}
        self.seat_at: str | None = None
        self._browser, self._path, self._tasks = browser, path, tasks
        self._due_s, self._asked, self._took_s = math.inf, 0, 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._errands = [tasks.create_task(self._poll())]

    async def refresh(self, part: str = "live") -> None:
        asked_s = time.perf_counter()
        self._stop_timer()
        asked = self._asked = self._asked + 1
        html = await self._browser.expect(200, self._path, part=part)
        self._took_s = time.perf_counter() - asked_s
        if asked == self._asked:
            self.html = html
            self._news.set()

    async def close(self) -> None:
        await super().close()
        for errand in self._errands:
            errand.cancel()
        self._stop_timer()

    def _data(self, name: str) -> str | None:
        start = self.html.index('<div id="live"')
        tag = self.html[start : self.html.index(">", start)]
        found = re.search(rf' data-{name}\b(?:="([^"]*)")?', tag)
        return (found[1] or "") if found else None

    def _stop_timer(self) -> None:
        self._due_s = math.inf
        if self._timer:
            self._timer.cancel()

    def _refresh_in(self, wait_s: float) -> None:
        loop, wait_s = asyncio.get_running_loop(), max(wait_s, min(2 * self._took_s, 3))
        if loop.time() + wait_s < self._due_s:
            self._stop_timer()
            self._due_s = loop.time() + wait_s
            self._timer = loop.call_later(wait_s, self._begin_refresh)

    def _begin_refresh(self) -> None:
        self._errands.append(self._tasks.create_task(self._refresh_after(self._errands[1:][-1:])))

    async def _refresh_after(self, arriving: list[asyncio.Task[None]]) -> None:
        if arriving:
            await asyncio.wait(arriving)
        await self.refresh("patient" if self._data("urgent") is None else "live")

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_S)
            if self._data("poll") is not None:
                self._refresh_in(0)

    async def _watch(self) -> None:
        await self._send("watch_tournament", code=self._data("key"))

    async def _receive(self, message: Message) -> None:
        if message["type"] == "tournament":
            before, self.event = self.event, message
            same = all(before.get(each) == message[each] for each in ("state", "round"))
            called = self._data("waiting") == "screens" and message["state"] == "running"
            spread_s = _SPREAD_S["result" if same or called else "round"] * int(
                self._data("players") or 0
            )
            if str(message["version"]) != self._data("version"):
                urgent = self._data("urgent") is not None
                self._refresh_in(_URGENT_S + (0 if urgent else spread_s * random.uniform(0.5, 1.5)))
        elif message["type"] == "tournament_seat":
            if self.seat_at and not message["game"]:
                self._refresh_in(0)
            self.seat_at = message["game"]
        await super()._receive(message)


@asynccontextmanager
async def open_page(browser: Browser, path: str) -> AsyncIterator[EventTab]:
    """A refetch that fails stops whoever has the page open."""
    async with asyncio.TaskGroup() as tasks:
        tab = EventTab(browser, path, await browser.expect(200, path), tasks)
        try:
            await tab.until(lambda: tab.event)
            yield tab
        finally:
            await tab.close()


class Entrant:
    """A guest who joins by the code, and goes between the waiting page and their boards."""

    def __init__(self, port: int, code: str, name: str, session: str = "") -> None:
        """With a session, they are entered already."""
        self.browser, self._code, self._name = Browser(port, session), code, name
        self.is_waiting = False
        self.seated_at_s: list[float] = []
        self.endings: dict[str, Message] = {}
        self._tabs: list[Tab] = []
        self._chance = random.Random(name)

    @property
    def drops(self) -> list[str]:
        return drops_of(self._tabs)

    async def join(self) -> None:
        path = f"/join/{self._code}/"
        await self.browser.expect(200, path)
        await self.browser.expect(302, path, {"name": self._name})

    async def take_part(self) -> None:
        await self.join()
        while game := await self._wait():
            await self._play(game)

    async def sit_down(self) -> None:
        """Goes to their first board, and stays there without moving."""
        await self._open_board(await self._wait() or "")
        await asyncio.Future()

    async def _wait(self) -> str | None:
        """Their next game, or None at the end of the event."""
        async with open_page(self.browser, f"/tournaments/{self._code}/") as tab:
            self._tabs.append(tab)
            self.is_waiting = True
            await tab.until(
                lambda: tab.seat_at or tab.event["state"] == "finished", PAIRING_PATIENCE_S
            )
            self.is_waiting = False
            return tab.seat_at

    async def _open_board(self, game: str) -> tuple[Tab, int]:
        """With their seat."""
        html = await self.browser.expect(200, f"/game/{game}/")
        seat = json.loads(re.findall(r'id="game-data"[^>]*>([^<]*)', html)[0])["seat"]
        tab = Tab([self.browser.port], game, self.browser.session)
        self._tabs.append(tab)
        await tab.ready()
        self.seated_at_s.append(tab.state_at_s)
        return tab, seat

    async def _play(self, game: str) -> None:
        tab, seat = await self._open_board(game)
        try:
            await asyncio.sleep(_FIRST_LOOK_S)
            while True:
                await tab.until(lambda: tab.state["outcome"] or tab.state["turn"] == seat)
                if tab.state["outcome"]:
                    break
                await self._move(tab)
            self.endings[game] = tab.state
            await asyncio.sleep(_LAST_LOOK_S)
        finally:
            await tab.close()

    async def _move(self, tab: Tab) -> None:
        await asyncio.sleep(self._chance.uniform(*_THOUGHT_S))
        await tab.play(self._chance.choice(tab.state["legal"]))


async def everyone(entrants: list[Entrant], condition: Callable[[Entrant], bool]) -> None:
    async with asyncio.timeout(2 * PATIENCE_S):
        while not all(map(condition, entrants)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


class Organiser:
    def __init__(self, browser: Browser, code: str) -> None:
        self.browser, self.code, self.path = browser, code, f"/tournaments/{code}/"
        self.entered: dict[int, str] = {}
        self._chance = random.Random(0)

    @classmethod
    async def create(cls, browser: Browser, *, on_wood: bool, pasted: int = 0) -> "Organiser":
        rows = (f"Pupil {n}\tSchool {n % 40}\tYear {n % 4 + 5}" for n in range(pasted))
        form = {
            **{"name": "Benchmark", "format": "swiss", "rounds_chosen": str(ROUNDS), "sets": "1"},
            **{"rules_key": MANGALA.key, "clock": "10+5", "seeded_by_lot": "True"},
            **{f"tie_break_{place}": each for place, each in enumerate(USUAL_ORDER, start=1)},
            "on_wood": str(on_wood),
            "names": "\n".join(["Name\tSchool\tCategory", *rows]) if pasted else "",
        }
        desk = await browser.expect(302, "/tournaments/new/", form)
        return cls(browser, desk.split("/")[2])

    def at_desk(self) -> AbstractAsyncContextManager[EventTab]:
        return open_page(self.browser, f"{self.path}desk/")

    async def pair(self, desk: EventTab, number: int) -> float:
        """The seconds until the desk shows the boards."""
        pressed_s = time.perf_counter()
        await self._press("pair", number=number)
        await desk.refresh()
        await desk.until(lambda: "/do/start/" in desk.html, PAIRING_PATIENCE_S)
        return time.perf_counter() - pressed_s

    async def start(self, desk: EventTab) -> float:
        """The seconds until the desk shows the round under way."""
        pressed_s = time.perf_counter()
        (round_id,) = re.findall(r'(?s)/do/start/.*?name="round_id" value="(\d+)"', desk.html)
        await self._press("start", round_id=round_id)
        await desk.refresh()
        await desk.until(lambda: "/do/start/" not in desk.html)
        return time.perf_counter() - pressed_s

    async def draw_standings(self) -> float:
        asked_s = time.perf_counter()
        await self.browser.expect(200, f"{self.path}standings/")
        return time.perf_counter() - asked_s

    async def open_boards(self) -> list[tuple[str, str]]:
        """Those on the desk's first page of them, each with its version."""
        html = await self.browser.expect(200, f"{self.path}desk/?show=open", part="live")
        return re.findall(r'name="pairing_id" value="(\d+)">\s*<[^>]*"seen" value="(\d+)"', html)

    async def enter(self, pairing_id: str, seen: str) -> None:
        (result,) = self._chance.choices(("1-0", "0-1", "1/2"), (48, 46, 6))
        await self._press("result", pairing_id=pairing_id, seen=seen, result=result)
        self.entered[int(pairing_id)] = result

    async def enter_the_rest(self) -> None:
        while boards := await self.open_boards():
            for board in boards:
                await self.enter(*board)

    async def _press(self, verb: str, **fields: object) -> None:
        form = {name: str(value) for name, value in fields.items()}
        await self.browser.expect(200, f"{self.path}do/{verb}/", form, part="live")

"""The benchmark's measures of memory and of a page's weight."""

import asyncio
import json
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import product
from statistics import median
from typing import NamedTuple

from playwright.async_api import Browser, Page, Request, ViewportSize, async_playwright

from scripts.rig import web
from scripts.rig.load import Opponents
from scripts.rig.report import Report
from scripts.rig.sites import Server, new_site
from scripts.rig.tabs import close_all

# A whole game in very few moves. Growth would come with games and sockets, not with their length.
SHORT_GAME = "21341664363"
PAIRS = 250
AT_ONCE = 5

# Browsers take Brotli only over HTTPS and from loopback. Under a name, this is a classroom's HTTP.
CLASSROOM = "classroom.test"
HOSTS = {"Brotli": "127.0.0.1", "gzip": CLASSROOM}
PHONE: ViewportSize = {"width": 390, "height": 844}
# 1.6 Mbit/s down and 750 kbit/s up, in bytes, and 150 ms for each request.
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
SLOWER_PROCESSOR = 4
TIMED_LOADS = 5
PLAYABLE = "#board .pit[aria-disabled=false]"
_STOPWATCH = """
window.drawnAtMs = new Promise((done) => {
  const look = () =>
    document.querySelector(%s) ? done(performance.now()) : requestAnimationFrame(look);
  look();
});
"""


async def growth(way: str, report: Report, for_s: float) -> None:
    async with new_site(way) as site:
        sessions = await site.records("members", count=2 * PAIRS)
        server = await site.add_server()
        pairs = list(zip(sessions[::2], sessions[1::2], strict=True))

        async def play_rounds(count: int) -> float:
            async def play(share: list[tuple[str, str]]) -> None:
                for pair in share * count:
                    await _visit(server, *pair)

            await asyncio.gather(*(play(pairs[i::AT_ONCE]) for i in range(AT_ONCE)))
            return server.memory_kb() / 1024

        readings = [await play_rounds(2) for _ in range(5)]
        detail = f"every 500 games: {', '.join(f'{mb:.1f}' for mb in readings)} MB"
        # The allocator's own wandering is about this much.
        report.at_most("Growth over 2,000 games", readings[-1] - readings[0], 2, " MB", detail)
        report.at_most("Errors logged", len(site.tracebacks()), 0, "", " ".join(site.tracebacks()))


async def _visit(server: Server, host: str, friend: str) -> None:
    """An invitation through its forms, two new sockets and a whole game."""
    _, link = await web.request(server.port, host, "/play/friend/", {"clock": "5+3"})
    await web.request(server.port, friend, f"{link}join/", {})
    pair = Opponents(server.port, {"game": link.split("/")[-2], "sessions": [host, friend]}, 0)
    for tab in pair.tabs:
        await tab.ready()
    for move in SHORT_GAME:
        await pair.move(move)
    await close_all(pair.tabs)


async def page(way: str, report: Report, for_s: float) -> None:
    # The game waits for its first move throughout.
    waiting = new_site(way, MANGALA_FIRST_MOVE_SECONDS="3600", MANGALA_ABSENCE_SECONDS="3600")
    async with waiting as site, async_playwright() as playwright:
        (seating,) = await site.records("pairs", count=1)
        server = await site.add_server()
        game = _Visit(f"/game/{seating['game']}/", seating["sessions"][0], PLAYABLE)
        visits = {"game": game, "home": _Visit("/", None, "#hero-board .stone")}
        rules = f"MAP {CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = await playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("MANGALA_TEST_CHROMIUM", "chromium")),
            args=["--no-proxy-server", f"--host-resolver-rules={rules}"],
        )
        for coding, host in HOSTS.items():
            origin = f"http://{host}:{server.port}"
            for (name, visit), language in product(visits.items(), ("en", "tr")):
                title = f"First load of the {name} page, {language}, {coding}"
                async with _new_phone(browser, origin, visit, language) as tab:
                    await _weigh(tab, visit, title, report, judged=host != CLASSROOM)
            times_s = []
            for _ in range(TIMED_LOADS):
                async with _new_phone(browser, origin, game, "tr") as tab:
                    times_s.append(await _time_on_slow_phone(tab, game))
            spread = f"{min(times_s):.2f} to {max(times_s):.2f} in {TIMED_LOADS} loads"
            text = f"{median(times_s):>7.2f} s   {spread}"
            report.note(f"A playable board on a slow phone, tr, {coding}", text)
        await browser.close()


class _Visit(NamedTuple):
    path: str
    session: str | None
    #: A selector for what only the page's script can draw.
    drawn: str


@asynccontextmanager
async def _new_phone(
    browser: Browser, origin: str, visit: _Visit, language: str
) -> AsyncIterator[Page]:
    # The worker's later download of the lessons is not part of showing the page.
    async with await browser.new_context(
        base_url=origin, locale=language, viewport=PHONE, service_workers="block"
    ) as context:
        if visit.session:
            await context.add_cookies(
                [{"name": "sessionid", "value": visit.session, "url": origin}]
            )
        yield await context.new_page()


async def _weigh(tab: Page, visit: _Visit, title: str, report: Report, *, judged: bool) -> None:
    requests: list[Request] = []
    tab.on("request", lambda request: requests.append(request))
    await tab.goto(visit.path, wait_until="networkidle")
    await tab.locator(visit.drawn).first.wait_for()
    sizes = [await request.sizes() for request in requests]
    bodies_kb = sum(size["responseBodySize"] for size in sizes) / 1000
    headers_kb = sum(size["responseHeadersSize"] for size in sizes) / 1000
    detail = f"{len(sizes)} requests, and {headers_kb:.1f} KB of headers"
    if not judged:
        report.note(title, f"{bodies_kb:>7.4g} KB  {detail}")
        return
    report.at_most(title, bodies_kb, 60, " KB", detail)
    passing = [
        request.url
        for request in requests[1:]
        if not (response := await request.response())
        or "immutable" not in response.headers.get("cache-control", "")
    ]
    report.at_most("Its files that are not cached for good", len(passing), 0, "", " ".join(passing))


async def _time_on_slow_phone(tab: Page, visit: _Visit) -> float:
    """By the page's own clock, from the start of its request."""
    devtools = await tab.context.new_cdp_session(tab)
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER_PROCESSOR})
    await tab.add_init_script(_STOPWATCH % json.dumps(visit.drawn))
    await tab.goto(visit.path, wait_until="commit")
    return float(await tab.evaluate("drawnAtMs")) / 1000

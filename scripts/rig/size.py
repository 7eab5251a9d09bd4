"""The benchmark's measures of memory and of a page's weight."""

import asyncio
import os
import shutil
from functools import partial

from playwright.async_api import Request, async_playwright

from scripts.rig import web
from scripts.rig.load import Opponents
from scripts.rig.report import Report
from scripts.rig.sites import Server, new_site
from scripts.rig.tabs import close_all

# A whole game in very few moves. Growth would come with games and sockets, not with their length.
SHORT_GAME = "21341664363"
PAIRS = 250
AT_ONCE = 5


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
    async with new_site(way) as site, async_playwright() as playwright:
        (seating,) = await site.records("pairs", count=1)
        server = await site.add_server()
        url = f"http://127.0.0.1:{server.port}"
        browser = await playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("MANGALA_TEST_CHROMIUM", "chromium")),
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        for language in ("en", "tr"):
            # The worker's later download of the lessons is not part of showing the page.
            context = await browser.new_context(locale=language, service_workers="block")
            await context.add_cookies(
                [{"name": "sessionid", "value": seating["sessions"][0], "url": url}]
            )
            requests: list[Request] = []
            context.on("request", partial(_keep, requests))
            tab = await context.new_page()
            await tab.goto(f"{url}/game/{seating['game']}/", wait_until="networkidle")
            await tab.locator("#board .stone").first.wait_for()
            await _weigh(requests, language, report)
        await browser.close()


def _keep(requests: list[Request], request: Request) -> None:
    requests.append(request)


async def _weigh(requests: list[Request], language: str, report: Report) -> None:
    sizes = [await request.sizes() for request in requests]
    bodies_kb = sum(size["responseBodySize"] for size in sizes) / 1000
    headers_kb = sum(size["responseHeadersSize"] for size in sizes) / 1000
    detail = f"{len(sizes)} requests, and {headers_kb:.0f} KB of headers"
    report.at_most(f"First load of the game page, {language}", bodies_kb, 100, " KB", detail)
    passing = [
        request.url
        for request in requests[1:]
        if not (response := await request.response())
        or "immutable" not in response.headers.get("cache-control", "")
    ]
    report.at_most("Its files that are not cached for good", len(passing), 0, "", " ".join(passing))

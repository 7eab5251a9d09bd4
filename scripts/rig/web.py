"""Pages and forms, for the few measures that need them."""

import asyncio
import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from scripts.rig.tabs import Tab

# Django takes any token that matches the cookie.
_TOKEN = "a" * 32


async def request(
    port: int, session: str, path: str, form: dict[str, str] | None = None
) -> tuple[int, str]:
    """The status, and the address of a redirect or else the body."""

    def run() -> tuple[int, str]:
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        headers = {
            "Cookie": f"sessionid={session}; csrftoken={_TOKEN}",
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": _TOKEN,
        }
        try:
            body = None if form is None else urlencode(form)
            connection.request("GET" if form is None else "POST", path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
            return response.status, response.getheader("Location") or text
        finally:
            connection.close()

    return await asyncio.to_thread(run)


class Reviews:
    """Asks for the review of one finished game after another, as their players would."""

    def __init__(self, port: int, owners: list[Tab]) -> None:
        self._port, self._owners = port, owners
        self.finished = 0

    async def warm_up(self) -> None:
        """Waits for the endgame table, and for the first review, which starts a worker."""
        async with asyncio.timeout(900):
            while not self.finished:
                await self._ask()

    async def keep_one_running(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            await self._ask()

    async def wait_for_the_last(self) -> None:
        finished = self.finished
        while self.finished == finished:
            await self._ask()

    async def _ask(self) -> None:
        tab = self._owners[self.finished]
        path = f"/game/{tab.game}/review/values/"
        status, body = await request(self._port, tab.session, path, {})
        if status != 200:
            raise RuntimeError(f"Asking for a review got the status {status}")
        if json.loads(body)["review"]["done"]:
            self.finished += 1
        else:
            await asyncio.sleep(1)

"""Pages and forms, for the few measures that need them."""

import asyncio
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from scripts.rig.tabs import Tab

Form = dict[str, str]

# With the loop's own few threads, a crowd would queue here instead of at the server.
_threads = ThreadPoolExecutor(256)


class Browser:
    """Keeps its cookies, so it can become a guest."""

    def __init__(self, port: int, session: str = "") -> None:
        self.port = port
        # Django takes any token that matches the cookie. One token makes only one guest.
        self._cookies = {"sessionid": session, "csrftoken": secrets.token_hex(16)}

    @property
    def session(self) -> str:
        return self._cookies["sessionid"]

    async def request(
        self, path: str, form: Form | None = None, *, part: str = ""
    ) -> tuple[int, str]:
        """The status, and the address of a redirect or else the body. `part` asks as scripts do."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_threads, self._request, path, form, part)

    async def expect(
        self, status: int, path: str, form: Form | None = None, *, part: str = ""
    ) -> str:
        got, text = await self.request(path, form, part=part)
        if got != status:
            raise RuntimeError(f"{path} got the status {got}: {text[:300]}")
        return text

    def _request(self, path: str, form: Form | None, part: str) -> tuple[int, str]:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {
            "Cookie": "; ".join(map("=".join, self._cookies.items())),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self._cookies["csrftoken"],
        } | ({"Mangala-Part": part} if part else {})
        try:
            body = None if form is None else urlencode(form)
            connection.request("GET" if form is None else "POST", path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        for line in response.headers.get_all("Set-Cookie", []):
            given = {name: each.coded_value for name, each in SimpleCookie(line).items()}
            self._cookies = self._cookies | given
        return response.status, response.getheader("Location") or text


async def request(port: int, session: str, path: str, form: Form | None = None) -> tuple[int, str]:
    return await Browser(port, session).request(path, form)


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

"""Pages and forms, for the few measures that need them."""

import asyncio
from http.client import HTTPConnection
from urllib.parse import urlencode

from rig.tabs import Tab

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
    def __init__(self, port: int, owners: list[Tab]) -> None:
        self.summary = "NO REVIEW"

    async def keep_one_running(self, stop: asyncio.Event) -> None:
        pass

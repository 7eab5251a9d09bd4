"""The site's pages, consumers and timers in the test's own process, with no server or port."""

import asyncio
import queue
import threading
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client

from games import timers
from live import background, heartbeat
from live.database import in_thread
from live.hub import hub
from tests.clients import Visitor


@cache
def _loop():
    """One for all tests, since the hub's locks belong to the loop that first used them."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _start(work):
    return asyncio.run_coroutine_threadsafe(work, _loop())


def run(work):
    """On the site's loop, to its end."""
    return _start(work).result(timeout=120)


class Connection:
    """As much of a WebSocket client as `Socket` needs, spoken straight to the ASGI application."""

    def __init__(self, url, cookies, origin, query=b""):
        from mangala_site.asgi import application

        headers = {"host": urlsplit(url).netloc, "origin": origin, "cookie": cookies}
        scope = {"type": "websocket", "path": "/api/v1/socket/", "client": ("127.0.0.1", 0)}
        scope["query_string"] = query
        scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
        self.close_code = None
        self._sent, self._received = asyncio.Queue(), queue.SimpleQueue()
        self._put(type="websocket.connect")
        self._consumer = _start(application(scope, self._sent.get, self._receive))
        assert self._received.get(timeout=30)["type"] == "websocket.accept"

    def _put(self, **event):
        _loop().call_soon_threadsafe(self._sent.put_nowait, event)

    async def _receive(self, event):
        self._received.put(event)

    def __iter__(self):
        while (event := self._received.get())["type"] == "websocket.send":
            yield event["text"]
        self.close_code = event.get("code")

    def send(self, data):
        self._put(type="websocket.receive", **{"text" if isinstance(data, str) else "bytes": data})

    def close(self):
        self._put(type="websocket.disconnect")
        self._received.put({"type": "websocket.close"})
        self._consumer.result(timeout=30)


class LocalVisitor(Visitor):
    dial = Connection

    def __init__(self, player=None):
        self.url, self.sockets, self._client = "http://testserver", [], Client()
        if player:
            self._client.force_login(player)

    def get(self, path):
        return self._client.get(path, follow=True).text

    def post(self, path, **fields):
        answer = self._client.post(path, fields, follow=True)
        assert answer.status_code == 200
        return self.url + answer.request["PATH_INFO"]

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={each.value}" for name, each in self._client.cookies.items())


async def _begin():
    from mangala_site.consumers import FEEDS

    settings.STATIC_ROOT.mkdir(parents=True, exist_ok=True)
    background.attach()
    hub.start(FEEDS)
    heartbeat.start()
    timers.start()


async def _end(threads):
    await background.stop()
    # Each database thread gives its connection back after one more job.
    together = threading.Barrier(threads, timeout=30)
    await asyncio.gather(*(in_thread(together.wait) for _ in range(threads)))


@contextmanager
def serving():
    """Yields a function that makes a new visitor."""
    visitors = []

    def new_visitor(player=None):
        visitors.append(LocalVisitor(player))
        return visitors[-1]

    _start(_begin()).result()
    try:
        yield new_visitor
    finally:
        for socket in [socket for visitor in visitors for socket in visitor.sockets]:
            socket.close()
        _start(_end(1 if connection.vendor == "sqlite" else 4)).result()

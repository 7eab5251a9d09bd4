"""The client behind a proxy on loopback, which is the only way to a site by that name."""

import asyncio
import os
import select
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from terminal.connection import Connection
from terminal.site import RefusedError, Site
from tests.terminal.terminals import run

NAME = "classroom.test"
ORIGIN = f"http://{NAME}:8000"


@pytest.fixture(autouse=True)
def no_other_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        head = b""
        while b"\r\n\r\n" not in head:
            head += self.request.recv(65536)
        method = head.split()[0].decode()
        self.server.heard.append((method, b"Basic YTpiQA==" in head))
        if status := self.server.refusals.get(method):
            self.request.sendall(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % status)
            return
        with socket.create_connection(self.server.target) as site, suppress(OSError):
            if method == "CONNECT":
                self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                site.sendall(head.replace(ORIGIN.encode(), b"", 1))
            ends = {self.request: site, site: self.request}
            while data := (source := select.select(list(ends), [], [])[0][0]).recv(65536):
                ends[source].sendall(data)


@pytest.fixture
def proxy(site):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as server:
        server.daemon_threads, server.target = True, ("127.0.0.1", site.server.port)
        server.heard, server.refusals = [], {}
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


async def first_news(site):
    """The first thing that the socket says, or the code that it gives up with."""
    news = asyncio.Queue()
    opening = asyncio.create_task(Connection(site, news.put_nowait).keep_open())
    opening.add_done_callback(lambda done: done.cancelled() or news.put_nowait(done.result()))
    first = await news.get()
    opening.cancel()
    return first


@pytest.mark.parametrize("spelling", ["{}", "http://{}/path", "HTTP://a@{}", "a:b%40@{}"])
@pytest.mark.one_database
def test_requests_and_the_socket_use_the_same_proxy(spelling, proxy, join, monkeypatch, dead_port):
    site = Site(ORIGIN, join().token)
    monkeypatch.setenv("http_proxy", spelling.format(proxy.address))
    for other in ("https_proxy", "socks_proxy"):
        monkeypatch.setenv(other, f"http://127.0.0.1:{dead_port}")
    assert site.me()["type"] == "me"
    assert asyncio.run(first_news(site)) == {"type": "connected"}
    assert proxy.heard == [(method, "%40" in spelling) for method in ("GET", "CONNECT")]


@pytest.mark.parametrize(
    ("status", "news"), [(403, "proxy_refused"), (502, {"type": "disconnected"})]
)
def test_a_proxy_that_forbids_sockets_is_not_tried_for_ever(status, news, proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.address)
    proxy.refusals["CONNECT"] = status
    assert asyncio.run(first_news(Site(ORIGIN))) == news


def test_trouble_with_a_proxy_names_it_without_its_password(proxy, tmp_path, dead_port):
    proxy.refusals["GET"] = 407
    said = run(tmp_path, ORIGIN, http_proxy=f"a:secret@{proxy.address}").stderr
    assert said.startswith(f"The proxy at {proxy.address} refuses")
    said = run(tmp_path, ORIGIN, http_proxy=f"a:secret@127.0.0.1:{dead_port}").stderr
    assert f"through the proxy at 127.0.0.1:{dead_port}" in said
    assert "secret" not in said


@pytest.mark.parametrize("setting", ["socks5://127.0.0.1:1", "127.0.0.1:port", "http://", "[::1"])
def test_a_proxy_that_cannot_be_used_is_refused_at_once(setting, monkeypatch):
    monkeypatch.setenv("http_proxy", setting)
    with pytest.raises(RefusedError, match="bad_proxy"):
        Site(ORIGIN).me()


def test_no_proxy_and_loopback_go_directly(monkeypatch):
    monkeypatch.setenv("http_proxy", "127.0.0.1:1")
    assert Site("http://localhost:8000").proxy is None
    monkeypatch.setenv("no_proxy", NAME)
    assert (Site(ORIGIN).proxy, Site("http://other.test").proxy) == (None, "http://127.0.0.1:1")

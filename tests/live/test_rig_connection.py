"""The benchmark's clients give a socket up when a page would, so that it counts as dropped."""

import asyncio
import json

import pytest
from websockets.asyncio.server import serve

from scripts.rig import connection
from scripts.rig.connection import LOST, Connection


def with_server(next_ms, story):
    """The server pings once, and then says nothing more."""
    paths = []

    async def ping_once(socket):
        paths.append(socket.request.path)
        await socket.send(json.dumps({"type": "ping", "next_ms": next_ms}))
        await socket.wait_closed()

    async def run():
        async with asyncio.timeout(30), serve(ping_once, "127.0.0.1", 0) as server:
            page = Connection([server.sockets[0].getsockname()[1]])
            await story(page)
            await page.close()
            return page.drops

    return asyncio.run(run()), paths


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.005)


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_NEWS_WITHIN_S", 600)
    monkeypatch.setattr(connection, "PING_LATE_S", 0.01)
    monkeypatch.setattr(connection, "ANSWER_WITHIN_S", 0.1)


def test_socket_is_given_up_when_the_announced_ping_does_not_come():
    drops, paths = with_server(10, lambda page: until(lambda: page.drops))
    assert (drops, paths) == (["silent"], ["/api/v1/socket/?rests=1"])


def test_resting_socket_is_given_up_only_when_a_command_goes_unanswered():
    async def story(page):
        await until(lambda: page.connected)
        assert await page.ask("move") == LOST

    assert with_server(600_000, story)[0] == ["without an answer to move"]

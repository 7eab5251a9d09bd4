"""Requests that a whole hall makes at once take turns, and nobody else waits for them."""

import asyncio

import pytest
from django.test import RequestFactory

from mangala_site.handler import Pages


@pytest.mark.parametrize(
    ("path", "part", "at_once"),
    [
        ("/tournaments/A/", "patient", 1),
        ("/join/A/", "", 2),
        ("/game/abc/", "", 1),
        ("/game/abc/frames/", "", 5),
        ("/tournaments/A/", "live", 5),
    ],
)
def test_how_many_are_answered_at_once(monkeypatch, path, part, at_once):
    under_way, counts = set(), []

    async def answer(request):
        under_way.add(request)
        await asyncio.sleep(0)
        counts.append(len(under_way))
        under_way.remove(request)

    headers = {"Mangala-Part": part}
    ask(monkeypatch, answer, [RequestFactory().get(path, headers=headers) for _ in range(5)])
    assert (max(counts), len(counts)) == (at_once, 5)


def test_a_press_waits_for_one_of_the_polls_at_most(monkeypatch):
    order = []

    async def answer(request):
        order.append(request.path)

    poll, presses = "/game/abc/review/values/", ["/puzzles/next/", "/game/abc/review/"]
    ask(monkeypatch, answer, map(RequestFactory().get, [poll] * 4 + presses))
    assert order == [poll, *presses, poll, poll, poll]


def ask(monkeypatch, answer, requests):
    async def all_at_once():
        await asyncio.gather(*map(Pages().get_response_async, requests))

    monkeypatch.setattr("mangala_site.handler.sync_to_async", lambda *work, **threads: answer)
    asyncio.run(all_at_once())

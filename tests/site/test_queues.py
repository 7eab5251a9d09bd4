"""Requests that a whole hall makes at once take turns, and nobody else waits for them."""

import asyncio

import pytest
from django.core.handlers.asgi import ASGIHandler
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

    async def answer(self, request):
        under_way.add(request)
        await asyncio.sleep(0)
        counts.append(len(under_way))
        under_way.remove(request)

    async def ask():
        pages, headers = Pages(), {"Mangala-Part": part}
        requests = [RequestFactory().get(path, headers=headers) for _ in range(5)]
        await asyncio.gather(*map(pages.get_response_async, requests))

    monkeypatch.setattr(ASGIHandler, "get_response_async", answer)
    asyncio.run(ask())
    assert (max(counts), len(counts)) == (at_once, 5)

import asyncio
import threading

import pytest

from live.database import in_thread_first
from live.spare_time import SpareTime

pytestmark = pytest.mark.django_db(transaction=True)


def test_work_waits_for_the_moves_and_a_request_that_gives_up_frees_its_turn():
    queue, stored, done = SpareTime(), threading.Event(), []

    async def work(name):
        async with queue:
            done.append(name)

    async def story():
        # As many as there are threads for the database.
        moves = [asyncio.ensure_future(in_thread_first(stored.wait)) for _ in range(4)]
        first, *rest = (asyncio.ensure_future(work(name)) for name in "abc")
        try:
            await asyncio.wait([first], timeout=0.05)
            assert done == []
            first.cancel()
        finally:
            stored.set()
        await asyncio.wait_for(asyncio.gather(*moves, *rest), 30)

    asyncio.run(story())
    assert done == ["b", "c"]

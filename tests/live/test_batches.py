import asyncio
import threading

import pytest

from live.batches import AT_ONCE, Batched

pytestmark = pytest.mark.django_db


def test_crowd_shares_its_loads_and_each_gets_their_own_answer():
    loads = []

    @Batched
    def doubled(keys):
        loads.append(len(keys))
        return {key: key * 2 for key in keys if key != "7"}

    async def crowd():
        return await asyncio.gather(*(doubled(str(n // 2)) for n in range(AT_ONCE + 6)))

    keys = [str(n // 2) for n in range(AT_ONCE + 6)]
    assert asyncio.run(crowd()) == [None if key == "7" else key * 2 for key in keys]
    assert loads == [AT_ONCE // 2, 3]


def test_whoever_asks_during_a_load_gets_the_next_whatever_became_of_that_one():
    began, may_end = threading.Event(), threading.Event()

    @Batched
    def found(keys):
        if not began.is_set():
            began.set()
            may_end.wait()
            raise OSError
        return dict.fromkeys(keys, "fresh")

    async def ask():
        failing, leaving = (asyncio.create_task(found("key")) for _ in range(2))
        await asyncio.to_thread(began.wait)
        late = asyncio.create_task(found("key"))
        leaving.cancel()
        may_end.set()
        return await asyncio.gather(failing, leaving, late, return_exceptions=True)

    failing, leaving, late = asyncio.run(ask())
    assert (type(failing), type(leaving), late) == (OSError, asyncio.CancelledError, "fresh")

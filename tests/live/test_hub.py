"""The hub on a loop of their own, with feeds that are plain dictionaries."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from live import background, hub
from live.database import in_thread, in_thread_first
from live.feeds import Feed
from live.peers import Peers


class Ear:
    last = None

    async def tell(self, feed, text):
        self.last = json.loads(text)["value"]


def run(scenario):
    async def attached():
        background.attach()
        try:
            async with asyncio.timeout(60):
                await scenario()
        finally:
            await background.stop()

    # In a thread, as Playwright may have a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, attached()).result()


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.005)


@pytest.fixture
def polls(monkeypatch):
    """Repeated steps are collected, for the test to run them one round at a time."""
    steps = []
    monkeypatch.setattr(background, "repeat", lambda step, every_s: steps.append(step))
    return steps


def test_crowd_is_polled_a_share_at_a_time_and_wholly_after_a_gap(polls):
    values, loads = dict.fromkeys(map(str, range(3 * hub.SHARE)), 0), []

    def load(keys):
        loads.append(len(keys))
        return {key: {"value": values[key]} for key in keys}

    async def scenario():
        feed, own, ears = Feed("values", load), hub.Hub(Peers()), {key: Ear() for key in values}
        own.start([feed])
        await asyncio.gather(*(own.follow(feed, key, ear) for key, ear in ears.items()))
        assert loads == [hub.SHARE] * 3

        async def told_after_a_poll(value):
            values.update(dict.fromkeys(values, value))
            await polls[0]()
            return sum(ear.last == value for ear in ears.values()) / hub.SHARE

        assert [await told_after_a_poll(1) for _ in range(3)] == [1, 2, 3]
        own._peers.gaps += 1
        assert [await told_after_a_poll(value) for value in (2, 3)] == [3, 1]

    run(scenario)


def test_move_passes_other_waiting_work(monkeypatch):
    monkeypatch.setattr("live.database.HEAD_START_S", 60)
    gate, order = threading.Semaphore(0), []

    async def scenario():
        # More than there are threads, so the rest has to queue.
        blocked = [asyncio.create_task(in_thread(gate.acquire)) for _ in range(8)]
        await asyncio.sleep(0.5)
        load = asyncio.create_task(in_thread(order.append, "load"))
        move = asyncio.create_task(in_thread_first(lambda: order.append("move")))
        await asyncio.sleep(0.1)
        gate.release()
        await move
        gate.release(7)
        await asyncio.gather(load, *blocked)

    run(scenario)
    assert order == ["move", "load"]


def test_state_that_arrives_late_does_not_replace_a_newer_one(polls):
    stored = {"version": 3, "value": "new"}

    async def scenario():
        ours, ear = hub.Hub(Peers()), Ear()
        feed = Feed("game", lambda keys: dict.fromkeys(keys, stored))
        ours.start([feed])
        await ours.follow(feed, "a", ear)
        stored.update(version=2, value="old")
        await ours.refresh(feed, ["a"])
        assert (ear.last, ours.version(feed, "a")) == ("new", 3)

    run(scenario)


@pytest.mark.parametrize(("about", "latest"), [(None, 1), ("game", 2)])
def test_large_crowd_slows_only_a_feed_that_nobody_announces(about, latest, monkeypatch):
    monkeypatch.setattr(hub, "TOLD_A_SECOND", 0.01)
    stored = {"value": 1}

    async def scenario():
        feed = Feed("list", lambda keys: dict.fromkeys(keys, stored), about=about)
        own, ears = hub.Hub(Peers()), [Ear() for _ in range(hub.SHARE + 1)]
        for ear in ears[1:]:
            await own.follow(feed, "all", ear)
        stored["value"] = 2
        await own.follow(feed, "all", ears[0])
        assert {ear.last for ear in ears} == {latest}
        own.unfollow(feed, "all", ears.pop())
        await own.refresh(feed, ["all"])
        assert {ear.last for ear in ears} == {2}

    run(scenario)

"""No loop may die, hang or choke on one item without being noticed."""

import asyncio
import socket
import time
from types import SimpleNamespace

import pytest
from channels.layers import InMemoryChannelLayer

from games.models import Game
from live import background, heartbeat, hub, line, relay
from live.feeds import Feed
from live.peers import Peers
from live.quarantine import Quarantine
from players import presence
from players.actions import create_guest
from players.models import Player
from tests.live.test_hub import Ear, run, until
from tests.scripted import ScriptedGame, at


@pytest.mark.parametrize("failure", [KeyError, asyncio.CancelledError])
def test_loop_outlives_a_failure(failure):
    rounds = []

    async def step():
        rounds.append(1)
        if len(rounds) == 1:
            raise failure

    async def scenario():
        background.repeat(step, every_s=0.01)
        await until(lambda: len(rounds) > 2)

    run(scenario)


def test_loops_that_hang_or_keep_failing_are_named(monkeypatch):
    monkeypatch.setattr(background, "PATIENCE_S", 1)

    async def hangs():
        await asyncio.Event().wait()

    async def fails():
        raise KeyError

    async def works_for_long():
        while True:
            background.note_progress(works_for_long)
            await asyncio.sleep(0.01)

    async def scenario():
        for step in (hangs, fails, works_for_long):
            background.repeat(step, every_s=0.01)
        await until(lambda: len(background.stalled()) >= 2)
        assert background.stalled() == [f"{__name__}.fails", f"{__name__}.hangs"]

    run(scenario)
    assert background.stalled() == []


@pytest.mark.django_db
def test_health_names_a_stalled_loop(client, monkeypatch):
    monkeypatch.setattr(background, "stalled", lambda: ["a.beat", "b.listen"])
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "loops stalled: a.beat, b.listen\n")
    assert client.get("/healthz?only=database").status_code == 200


class Pinged:
    is_answering, beats, dropped = False, 0, None

    def __init__(self, broken=False):
        self.broken, self.heard_s = broken, time.monotonic() + 60

    async def beat(self, now_ms):
        if self.broken:
            raise KeyError
        self.beats += 1

    async def drop(self, code):
        self.dropped = code


def test_socket_that_cannot_be_pinged_is_dropped_and_the_heartbeat_goes_on(monkeypatch):
    broken, healthy = Pinged(broken=True), Pinged()
    monkeypatch.setattr(heartbeat, "HEARTBEAT_S", 0.02)
    monkeypatch.setattr(heartbeat, "_rings", [{broken}, {healthy}])

    async def scenario():
        heartbeat.start()
        await until(lambda: healthy.beats > 2 and broken.dropped)

    run(scenario)


@pytest.mark.parametrize("fault", ["bad parcel", "deaf"])
def test_relay_listens_again_after_a_fault(fault, monkeypatch):
    layer, received = InMemoryChannelLayer(), []
    monkeypatch.setattr(relay, "get_channel_layer", lambda: layer)
    monkeypatch.setattr(relay, "_has_redis", lambda: True)
    monkeypatch.setattr(relay, "DEAF_S", 1.5)

    async def scenario():
        relay.Relay(received.append, Peers()).start()
        await until(lambda: layer.groups)
        if fault == "deaf":
            layer.groups.clear()
        else:
            await layer.group_send(relay.ROLL, {"type": "nonsense"})
        while not received:
            await layer.group_send(relay.ROLL, {"from": "b", "news": ["heard"]})
            await asyncio.sleep(0.05)

    run(scenario)


def test_key_that_cannot_be_loaded_does_not_stop_its_feed():
    def load(keys):
        return {key: {"value": 1 / int(key)} for key in keys}

    async def scenario():
        feed, own, ears = Feed("values", load), hub.Hub(Peers()), {key: Ear() for key in "102"}
        await asyncio.gather(*(own.follow(feed, key, ear) for key, ear in ears.items()))
        assert [ear.last for ear in ears.values()] == [1, None, 0.5]

    run(scenario)


def test_follower_that_cannot_be_told_does_not_silence_the_others():
    stored = {"value": 1}

    class Broken(Ear):
        async def tell(self, feed, text):
            if self.last:
                raise KeyError
            await super().tell(feed, text)

    async def scenario():
        feed, own = Feed("values", lambda keys: dict.fromkeys(keys, stored)), hub.Hub(Peers())
        ears = [Ear() for _ in range(5)]
        for ear in [*ears, *(Broken() for _ in range(20))]:
            await own.follow(feed, "a", ear)
        stored["value"] = 2
        await own.refresh(feed, ["a"])
        assert [ear.last for ear in ears] == [2] * 5

    run(scenario)


@pytest.mark.django_db
def test_player_with_a_damaged_game_does_not_keep_others_online(monkeypatch):
    monkeypatch.setattr(presence, "_failing", Quarantine("presence"))
    scripted, other = ScriptedGame.start(), create_guest()
    Game.objects.filter(pk=scripted.id).update(rules_key="gone.1")
    for when in (0, 20):
        presence.sweep(now=at(when), up_since=at(0))
    assert not Player.objects.get(pk=other.pk).online


def test_a_worker_is_unwell_while_its_supervisors_loops_are(monkeypatch):
    async def scenario():
        ours, theirs = socket.socketpair()
        line.Line(theirs)
        to_supervisor = line.Line(ours)

        async def call(job):
            # Both ends are in this process, and the far one has no supervisor.
            with monkeypatch.context() as far_end:
                far_end.setattr(line, "supervisor", None)
                return await to_supervisor.call(job)

        monkeypatch.setattr(line, "supervisor", SimpleNamespace(call=call))
        await line.check_supervisor()
        monkeypatch.setattr(background, "stalled", lambda: ["a.keep_backups"])
        with pytest.raises(RuntimeError, match=r"in the supervisor: a\.keep_backups"):
            await line.check_supervisor()

    run(scenario)

"""The roll call, on a time that the tests supply, and the relay on a layer in memory."""

import pytest
from channels.layers import InMemoryChannelLayer

from live import balance, relay
from live.peers import Peers
from live.processes import BOOT_ID
from tests.live.test_hub import run, until


def call(sender="other", number=1, unsent=0, leads_since=None):
    return {"from": sender, "number": number, "unsent": unsent, "leads_since": leads_since}


def leads_at(peers, now_s):
    peers.elect(now_s=now_s, epoch_s=1000 + now_s)
    return peers.leads()


def test_newcomer_yields_to_the_leader_and_takes_over_once_it_is_silent():
    peers = Peers()
    assert leads_at(peers, 0)
    peers.hear(call(leads_since=500), 0.1)
    assert [leads_at(peers, now_s) for now_s in (0.3, 1, 1.2)] == [False, False, True]
    peers.hear(call("later", leads_since=1001.3), 1.4)
    assert leads_at(peers, 1.5)
    assert peers.call(unsent=0)["leads_since"] == 1001.2


def test_process_is_overdue_once_our_own_call_has_overtaken_its_for_five_seconds_at_most():
    peers = Peers()

    def overdue_at(now_s):
        peers.hear(call(BOOT_ID), now_s)
        return peers.overdue(now_s)

    peers.hear(call(), 10)
    assert (overdue_at(10.25), peers.overdue(12)) == ({}, {})  # Redis may have hung
    assert overdue_at(12) == {"other": 2}
    peers.hear(call(number=2), 14)
    peers.excuse_all(15)
    assert [overdue_at(s) for s in (15.25, 15.5, 19.25)] == [{}, {"other": 1.5}, {}]


def test_leader_whose_sweeps_fail_claims_nothing_and_yields():
    peers = Peers()
    assert leads_at(peers, 0)
    peers.is_fit = lambda: False
    assert peers.call(unsent=0)["leads_since"] is None
    peers.hear(call(leads_since=1002), 2)
    assert not leads_at(peers, 2.3)
    peers.is_fit = lambda: True
    assert not leads_at(peers, 2.6)


def test_gap_is_a_newcomer_a_missed_call_unsent_news_or_a_long_silence():
    peers = Peers()

    def gaps_after(heard, now_s=0):
        peers.hear(heard, now_s)
        return peers.gaps

    calls = (call(number=1), call(number=2), call(number=4), call(number=5, unsent=1))
    assert [gaps_after(each) for each in calls] == [1, 1, 2, 3]
    assert [gaps_after(call(BOOT_ID), now_s) for now_s in (2, 6, 7)] == [3, 4, 4]


def test_loss_is_told_once_and_at_once_for_a_process_that_says_goodbye():
    peers, losses = Peers(), []
    peers.on_loss = lambda *loss: losses.append(loss)
    for sender in ("dies", "leaves"):
        peers.hear(call(sender), 10)
    peers.hear({"from": "leaves", "leaving": True}, 10.2)
    for now_s in (10.5, 11.25, 11.5):
        peers.hear(call(BOOT_ID), now_s)
    assert losses == [("leaves", 0), ("dies", 1.25)]


def test_own_time_without_redis_is_not_held_against_the_others():
    peers, losses = Peers(), []
    peers.on_loss = lambda *loss: losses.append(loss)
    peers.hear(call(), 10)
    peers.excuse_all(40)
    peers.hear(call(BOOT_ID), 40)
    assert (len(peers), losses) == (1, [])


@pytest.fixture
def layer(monkeypatch):
    layer = InMemoryChannelLayer()
    monkeypatch.setattr(relay, "get_channel_layer", lambda: layer)
    monkeypatch.setattr(relay, "_has_redis", lambda: True)
    monkeypatch.setattr(relay, "MEETING_S", 0)
    return layer


def test_relay_joins_what_is_followed_once_it_has_company_and_until_the_last_unfollow(layer):
    received = []

    async def scenario():
        own = relay.Relay(received.append, Peers())
        own.start()
        for subject in ("game.a", "game.a", "game.b"):
            own.follow(subject)
        await until(lambda: layer.groups)
        assert layer.groups.keys() == {relay.ROLL}
        await layer.group_send(relay.ROLL, call())
        await until(lambda: len(layer.groups) == 3)
        for subject in ("game.a", "game.b"):
            own.unfollow(subject)
        await until(lambda: "game.b" not in layer.groups)
        for subject in ("game.b", "game.c", "game.a"):
            await layer.group_send(subject, {"from": "other", "news": [subject]})
        await until(lambda: received)

    run(scenario)
    assert received == ["game.a"]


def test_worker_gives_way_only_when_it_has_more_sockets_than_its_siblings(monkeypatch):
    reports = [{"supervisor": 7, "sockets": n} for n in (10, 30)] + [
        {"supervisor": 8, "sockets": 0}
    ]
    monkeypatch.setattr(balance.processes, "reports", lambda: reports)

    def gives_way(supervisor, sockets):
        monkeypatch.setattr(
            balance, "facts", lambda: {"supervisor": supervisor, "sockets": sockets}
        )
        return balance.has_more_than_its_share()

    tries = ((7, 20), (7, 30), (8, 30), (None, 30))
    assert [gives_way(*each) for each in tries] == [False, True, False, False]

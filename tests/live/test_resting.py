"""Idle pages are pinged less often. The tests give the beats themselves."""

import pytest

from live import heartbeat
from players import presence
from tests import in_process
from tests.clients import Socket, friend_game
from tests.servers import eventually


@pytest.fixture(autouse=True)
def no_heartbeat(monkeypatch):
    monkeypatch.setattr(heartbeat, "start", lambda: None)


def open_page(visitor, query=b"rests=1"):
    def dial(*where):
        return in_process.Connection(*where, query=query)

    visitor.sockets.append(Socket(visitor.url, visitor.cookie_header, dial=dial))
    visitor.sockets[-1].latest("waiting")
    return visitor.sockets[-1]


def pings_in(beats, socket):
    """The `next_ms` that each beat brought, or None."""
    (consumer,) = (each for ring in heartbeat._rings for each in ring)
    found = []
    for _ in range(beats):
        before, pinged_s = len(socket.all("ping")), consumer._pinged_s
        in_process.run(consumer.beat(0))
        if consumer._pinged_s == pinged_s:
            found.append(None)
            continue
        found.append(eventually(lambda n=before: socket.all("ping")[n:])[0]["next_ms"])
        eventually(lambda: not socket.answering or consumer.heard_s > consumer._pinged_s)
    return found


@pytest.fixture
def guest(no_heartbeat, arrive):
    visitor = arrive()
    visitor.start("/play/friend/", clock="5+3")
    return visitor


def test_idle_page_rests_and_its_player_stays_heard(guest, monkeypatch):
    page = open_page(guest)
    assert pings_in(4, page) == [9000, None, None, 9000]
    heard = []
    monkeypatch.setattr(presence, "hear", lambda player_id, now: heard.append(player_id))
    assert pings_in(2, page) == [None] * 2
    assert heard == [page.latest("me")["player"]["id"]] * 2


def test_program_that_did_not_ask_keeps_three_seconds(guest):
    assert pings_in(3, open_page(guest, query=b"")) == [3000] * 3


def test_page_that_does_not_answer_is_not_rested(guest):
    page = open_page(guest)
    page.answering = False
    eventually(lambda: page.ask("pong") is None)
    assert None not in pings_in(3, page)


def test_search_wakes_a_resting_page(guest):
    page = open_page(guest)
    assert pings_in(2, page) == [9000, None]
    assert page.ask("search", time_control="5+3") is None
    assert pings_in(2, page) == [3000] * 2


def test_game_in_another_tab_wakes_a_resting_page(guest, arrive):
    page = open_page(guest)
    assert pings_in(2, page) == [9000, None]
    for tab in friend_game(guest, arrive())[1]:
        tab.close()
    page.latest("playing", lambda playing: playing["game"])
    assert pings_in(2, page) == [3000] * 2

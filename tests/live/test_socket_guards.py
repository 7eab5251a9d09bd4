import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.clients import Socket, friend_game, play
from tests.servers import eventually


@pytest.mark.parametrize(
    "origin", ["http://example.test", "http://127.0.0.1:1", "null", "http://["]
)
def test_foreign_origin_is_refused(site, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        Socket(site.url, origin=origin)


@pytest.mark.parametrize(("path", "with_origin"), [("api/v1/socket/", False), ("nowhere/", True)])
def test_missing_origin_and_unknown_path_are_refused(site, path, with_origin):
    url, origin = f"ws://127.0.0.1:{site.server.port}/{path}", site.url if with_origin else None
    with pytest.raises(InvalidStatus, match="403"), connect(url, origin=origin, proxy=None):
        pass


def test_bad_messages_get_a_code_and_change_nothing(arrive):
    game, seats = friend_game(arrive(), arrive())
    before = seats[0].latest("game")
    mover = seats[before["turn"]]
    move = {"type": "move", "game": game, "ply": 0, "move": "1"}
    bad = [
        ("{", "malformed"),
        (b"\x00", "malformed"),
        ("[" * 1020, "malformed"),
        ("[]", "malformed"),
        ('{"type": ["move"]}', "malformed"),
        ('{"type": "pong", "ref": NaN}', "malformed"),
        ('{"type": "close"}', "unknown_command"),
        ('{"type": "move"}', "malformed"),
        (json.dumps(move | {"ply": False}), "malformed"),
        (json.dumps(move | {"move": 1}), "malformed"),
        (json.dumps(move | {"move": "\ud800"}), "illegal_move"),
        (json.dumps(move | {"ply": 10**100}), "stale_move"),
        (json.dumps(move | {"game": "\0"}), "unknown_game"),
        (json.dumps({"type": "watch", "game": "a" * 12}), "unknown_game"),
        (json.dumps({"type": "search", "time_control": "1+0"}), "unknown_time_control"),
        (json.dumps(move | {"padding": "x" * 2000}), "too_large"),
    ]
    for message, _ in bad:
        mover.raw.send(message)
    eventually(lambda: len(mover.all("refused")) == len(bad))
    assert [refusal["code"] for refusal in mover.all("refused")] == [code for _, code in bad]
    assert arrive().connect(watch=game).latest("game") == before
    assert play(seats, "1")["moves"] == ["1"]


def test_spectator_cannot_move(arrive):
    game, _ = friend_game(arrive(), arrive())
    guest = arrive()
    guest.post("/play/friend/")
    for spectator in (arrive().connect(watch=game), guest.connect(watch=game)):
        assert spectator.ask("move", game=game, ply=0, move="1") == "not_a_player"
        assert spectator.latest("game")["moves"] == []


def test_huge_message_closes_the_socket(site, visit):
    socket = visit(site).connect()
    with suppress(ConnectionClosed):
        socket.raw.send("x" * 100_000)
    assert socket.close_code() == 1009


def test_flood_is_refused_then_dropped_while_others_play_on(site, visit):
    _, seats = friend_game(visit(site), visit(site))
    flooder = visit(site).connect()
    with suppress(ConnectionClosed):
        for _ in range(500):
            flooder.send("pong")
    assert flooder.close_code() == 4429
    assert {refusal["code"] for refusal in flooder.all("refused")} == {"too_fast"}
    assert play(seats, "1")["moves"] == ["1"]


@pytest.mark.one_database
@pytest.mark.slow
def test_silent_socket_is_dropped_and_an_answering_one_is_kept(arrive):
    answering, silent = arrive().connect(), arrive().connect()
    silent.answering = False
    assert silent.close_code() == 4408
    assert answering.ask("pong") is None


def test_socket_that_is_closing_does_not_disturb_the_others(site, visit):
    game, seats = friend_game(visit(site), visit(site))
    closing = visit(site).connect(watch=game)
    # A close frame, with the connection left open: a client on a slow line.
    closing.raw.socket.sendall(b"\x88\x80\0\0\0\0")
    assert play(seats, "11")["moves"] == ["1", "1"]
    assert "Traceback" not in site.server.log.read_text()

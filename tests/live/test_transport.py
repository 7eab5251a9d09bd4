"""What one connection can do to the server, below the level of messages."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.clients import Socket, friend_game, play
from tests.commands import MANGALA
from tests.servers import Site, eventually

TOKEN = "only-for-these-tests"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    own = Site(tmp_path_factory.mktemp("site"), MANGALA_METRICS_TOKEN=TOKEN)
    yield own
    own.close()


def dropped(site, reason):
    connection = HTTPConnection("127.0.0.1", site.server.port)
    connection.request("GET", "/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    return f'mangala_sockets_dropped_total{{reason="{reason}"}}' in str(
        connection.getresponse().read()
    )


def frame(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def bare_socket(site):
    """Opened by hand, so that nothing reads from it."""
    bare = socket.socket()
    bare.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    bare.connect(("127.0.0.1", site.server.port))
    bare.sendall(
        f"GET /api/v1/socket/ HTTP/1.1\r\nHost: 127.0.0.1:{site.server.port}\r\n"
        f"Origin: {site.url}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    assert bare.recv(12) == b"HTTP/1.1 101"
    return bare


@pytest.mark.one_database
@pytest.mark.slow
def test_client_that_talks_but_never_reads_is_dropped_while_others_play_on(site, visit):
    game, seats = friend_game(visit(site), visit(site), "none")
    watch = frame(json.dumps({"type": "watch", "game": game}).encode())
    with bare_socket(site) as deaf:

        def refuses_more():
            try:
                deaf.sendall(watch)
            except ConnectionError:
                return True

        play(seats, "11")
        eventually(refuses_more, within_s=120)
    assert dropped(site, "slow")
    assert len(play(seats, "2")["moves"]) == 3


@pytest.mark.one_database
def test_reader_who_falls_behind_for_a_moment_misses_nothing(site):
    with bare_socket(site) as late:
        # Each pong is as long as its ping, and together they overfill the kernel's buffers.
        pings = [b"%0125d" % number for number in range(590)]
        late.sendall(b"".join(frame(ping, Opcode.PING) for ping in pings))
        time.sleep(1)
        received = b""
        while pings[-1] not in received:
            received += (more := late.recv(65536))
            assert more
    places = [received.index(b"\x8a\x7d" + ping) for ping in pings]
    assert places == sorted(places)


@pytest.mark.parametrize("opcode", [Opcode.PING, Opcode.CONT])
@pytest.mark.one_database
def test_flood_of_frames_that_are_not_messages_is_dropped(site, visit, opcode):
    _, seats = friend_game(visit(site), visit(site), "none")
    flooder = Socket(site.url)
    flooder.answering = False
    flooder.ask("pong")
    with suppress(OSError):
        flooder.raw.socket.sendall(
            frame(b"{", fin=False) + frame(b"", opcode, fin=opcode == Opcode.PING) * 20_000
        )
    # The reset may overtake the closing frame. 4408 would be the wait for silence.
    assert flooder.close_code() in (4429, 1006)
    assert dropped(site, "flood")
    assert play(seats, "1")["moves"] == ["1"]


@pytest.mark.one_database
def test_message_is_understood_however_it_is_cut_up(site):
    client = Socket(site.url)
    client.answering = False
    # An answer to the first heartbeat must not land between the pieces.
    client.ask("list_games")
    client.messages.clear()

    def pong(ref, extra=""):
        return json.dumps({"type": "pong", "ref": ref, "x": extra}, ensure_ascii=False).encode()

    # `inner` looks like a whole message, but is the rest of one.
    inner = frame(pong(99))
    outer = b"\x82" + bytes([0x80 | len(inner)]) + bytes(4)
    whole = frame(pong(1))
    pieces = [whole[:9], whole[9:], frame(pong(2)) + frame(pong(3, "ışık")), frame(pong(4, "ş"))]
    pieces += [frame(pong(5)[:7], fin=False), frame(pong(5)[7:], Opcode.CONT), outer, inner]
    pieces += [frame(pong(6, "x" * 200))]
    for piece in pieces:
        client.raw.socket.sendall(piece)
        time.sleep(0.05)
    assert client.answer_to(6) is None
    assert [message["ref"] for message in client.all("done")] == [1, 2, 3, 4, 5, 6]
    with suppress(ConnectionClosed):
        client.raw.socket.sendall(frame(b"\xff\xfe"))
    assert client.close_code() == 1007


@pytest.mark.slow
def test_socket_that_waits_for_the_database_is_not_taken_for_silent(site, visit):
    game, seats = friend_game(visit(site), visit(site), "none")
    mover = seats[seats[0].latest("game")["turn"]]
    hold = (
        "import time; from django.db import transaction\n"
        "with transaction.atomic():\n"
        "    Game.objects.update(moderator_note=''); print('locked', flush=True)\n"
        "    for _ in range(14): time.sleep(1); Game.objects.exists()"
    )
    command = [*MANGALA, "shell", "-v", "0", "-c", hold]
    with subprocess.Popen(command, env=site.environment, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"locked\n"
        assert mover.ask("move", game=game, ply=0, move="1") is None


@pytest.mark.one_database
def test_huge_request_is_refused_before_its_body_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.server.port), timeout=30) as client:
        client.sendall(b"POST /sign-in/ HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"

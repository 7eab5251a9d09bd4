"""The real gateway and site, against a second LXMF program."""

import os
import shutil
import subprocess

import pytest

from tests.members import sign_up_fields
from tests.mesh.letters import envelope_of, site_move, transcript
from tests.mesh.network import DIRECT, OPPORTUNISTIC, PROPAGATED, Mesh, own_address
from tests.servers import Site, eventually

pytestmark = [pytest.mark.database, pytest.mark.slow]


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    network = Mesh(site, tmp_path_factory.mktemp("mesh"))
    try:
        # Half of it is for finding a peer, whose announce a busy hub may hold for several seconds.
        network.start_gateway("--patience", "16", "--collect-every", "1")
        yield network
    finally:
        try:
            network.close()
        finally:
            site.close()


@pytest.fixture(autouse=True)
def dismiss_peers(mesh):
    yield
    mesh.dismiss_peers()


class Member:
    def __init__(self, visitor, route="direct"):
        self.visitor = visitor
        visitor.post("/sign-up/", **sign_up_fields(f"Ece{os.urandom(4).hex()}"))
        visitor.post("/games/mesh/settings/", turn="on")
        self.choose(route=route, resends="on")
        self.address, self.socket = own_address(visitor), visitor.connect()
        assert self.socket.ask("list_my_games", show="pending", page=0) is None

    def choose(self, **settings):
        self.visitor.post("/games/mesh/settings/", **settings)

    def challenge(self, address, rules):
        choice = self.visitor.post("/games/mesh/", address=f"<{address.upper()}>")
        path = choice.removeprefix(self.visitor.url)
        self.watch(self.visitor.start(path, rules=rules, clock="none"))

    def take_challenge(self):
        (row,) = self.socket.latest("my_games", lambda found: found["games"])["games"]
        assert (row["opponent"]["name"], row["standing"]) == ("[mesh] Deniz", "challenged")
        self.watch(row["id"])
        self.do("answer_challenge", accept=True)

    def watch(self, game):
        self.game = game
        self.do("watch")
        self.do("watch_delivery")

    def do(self, command, **fields):
        assert self.socket.ask(command, game=self.game, **fields) is None

    def state(self, where):
        return self.socket.latest("game", lambda game: game["id"] == self.game and where(game))

    def move(self, ply, move):
        self.state(lambda game: game["status"] == "active" and len(game["moves"]) == ply)
        self.do("move", ply=ply, move=move)

    def sees(self, command, status, failure=""):
        last = {"command": command, "status": status, "failure": failure}
        eventually(lambda: [m for m in self.socket.all("mesh")[-1:] if m["last"] == last], 120)


def readdressed(message, case, addresses, key):
    """A transcript's envelope, between these two addresses."""
    envelope = envelope_of(message)
    names = dict(zip((case["challenger"], case["responder"]), addresses, strict=True))
    return envelope | {"s": key, "p": {k: names.get(v, v) for k, v in envelope["p"].items()}}


def four(key, command, **payload):
    return {"a": "four_in_a_row.1", "s": key, "c": command, "p": payload}


def begin_four(member, peer):
    """The peer moves first."""
    key = os.urandom(8).hex()
    peer.send(member.address, four(key, "challenge"))
    member.take_challenge()
    assert peer.receive()["c"] == "accept"
    member.sees("accept", "delivered")
    return key


@pytest.mark.journey
@pytest.mark.parametrize(
    ("app", "name"),
    [
        ("ttt.1", "responder_wins"),
        ("four_in_a_row.1", "challenger_resigns"),
        ("chess.1", "castle_short_king_onto_rook"),
    ],
)
def test_each_game_in_both_directions(mesh, visit, app, name):
    member, peer, case = Member(visit(mesh.site)), mesh.peer(), transcript(app, name)
    for ours in (case["challenger"], case["responder"]):
        pair = [member.address, peer.address]
        if ours == case["challenger"]:
            member.challenge(peer.address, app)
            key = peer.receive()["s"]
            peer.send(member.address, readdressed(case["messages"][1], case, pair, key))
        else:
            key, pair = os.urandom(8).hex(), pair[::-1]
            peer.send(member.address, readdressed(case["messages"][0], case, pair, key), "DIRECT")
            member.take_challenge()
            accept, expected = peer.receive(), readdressed(case["messages"][1], case, pair, key)
            if app == "chess.1" and accept["p"]["w"] != expected["p"]["w"]:
                pair, ours = pair[::-1], case["challenger"]  # the lot swapped the colours
            assert accept["p"] == readdressed(case["messages"][1], case, pair, key)["p"]
        for ply, message in enumerate(case["messages"][2:]):
            envelope = readdressed(message, case, pair, key)
            if message["from"] != ours:
                peer.send(member.address, envelope)
                continue
            if envelope["c"] == "move":
                member.move(ply, site_move(app, envelope["p"]))
            else:
                member.state(lambda game, ply=ply: len(game["moves"]) == ply)
                member.do("resign")
            got = peer.receive()
            assert (got["sender"], got["text"]) == (member.address, message["text"])
            assert [got[k] for k in "acsp"] == [envelope[k] for k in "acsp"]
            assert got["method"] == (OPPORTUNISTIC if got["c"] == "move" else DIRECT)
        end = member.state(lambda game: game["outcome"])
        won = end["seats"][end["outcome"]["winner"]]["player"]["kind"] == "member"
        assert won == (case["outcome"]["winner"] == ours)
        member.socket.latest("my_games", lambda found: not found["games"])
    assert peer.unread == []


@pytest.mark.journey
def test_only_verified_moves_are_played_and_bad_ones_are_answered(mesh, visit):
    member, peer, key = Member(visit(mesh.site)), mesh.peer(announces=False), os.urandom(8).hex()
    peer.send(member.address, four(key, "challenge"))
    eventually(lambda: "t be verified" in member.visitor.get("/games/mesh/"))
    assert member.socket.latest("my_games")["games"] == []
    peer.order("announce")
    member.take_challenge()
    assert "t be verified" not in member.visitor.get("/games/mesh/")
    assert peer.receive()["c"] == "accept"

    other = mesh.peer()
    other.send(member.address, four(key, "resign"))
    other.send(member.address, four(key, "resign"), claiming=peer.address)
    peer.send(member.address, four(key, "move", c=9, n=1, x=""))
    assert peer.receive()["p"]["code"] == "invalid_move"
    peer.send(member.address, four(key, "move", c=3, n=1, x=""))
    assert member.state(lambda game: game["moves"] == ["4"])["status"] == "active"
    assert (member.socket.ask("send_again", game=member.game), other.unread) == (
        "nothing_to_send",
        [],
    )
    assert visit(mesh.site).connect().ask("watch_delivery", game=member.game) == "not_a_player"


@pytest.mark.journey
def test_a_failed_move_goes_again_unchanged_when_they_announce(mesh, visit):
    member, peer = Member(visit(mesh.site)), mesh.peer()
    key = begin_four(member, peer)
    peer.send(member.address, four(key, "move", c=3, n=1, x=""))
    peer.kill()
    member.move(1, "4")
    member.sees("move", "sending")
    member.sees("move", "failed", "unreachable")
    stored = f"print(Outgoing.objects.get(session='{member.game}').envelope.hex())"
    envelope = mesh.site.shell(stored).strip()
    peer.start()
    peer.order("announce")
    assert eventually(lambda: peer.unread)[0]["envelope"] == envelope
    member.sees("move", "delivered")


@pytest.mark.journey
def test_stamps_are_paid_up_to_a_ceiling(mesh, visit):
    member, dear, cheap = Member(visit(mesh.site)), mesh.peer(False), mesh.peer(False)
    dear.order("announce", stamp_cost=40)
    cheap.order("announce", stamp_cost=2)
    member.challenge(dear.address, "ttt.1")
    member.sees("challenge", "failed", "stamp")
    member.challenge(cheap.address, "ttt.1")
    assert cheap.receive()["stamped"]


def test_through_a_node_to_a_peer_who_was_offline_and_back(mesh, visit):
    member, peer = Member(visit(mesh.site), "either"), mesh.peer()
    key = os.urandom(8).hex()
    ttt = {"a": "ttt.1", "s": key}
    peer.send(member.address, ttt | {"c": "challenge"})
    peer.kill()
    member.take_challenge()
    # Smaller than `accept`, so the node would hand it over first.
    member.do("offer_draw")
    member.sees("draw_offer", "sent")

    peer.start()
    peer.order("use_node", address=mesh.hub.address)
    peer.order("ask_for", address=member.address)
    peer.order("collect")
    got = [peer.receive(), peer.receive()]
    assert [(each["c"], each["method"]) for each in got] == [
        ("accept", PROPAGATED),
        ("draw_offer", PROPAGATED),
    ]
    peer.send(member.address, ttt | {"c": "draw_accept"}, "PROPAGATED")
    assert member.state(lambda game: game["outcome"])["outcome"]["ending"] == "draw_agreed"
    member.sees("draw_offer", "delivered")


def test_a_second_gateway_is_refused(mesh):
    done = subprocess.run(
        mesh.gateway.command, env=mesh.site.environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, "Another gateway is running" in done.stderr) == (1, True)


def test_a_killed_gateway_loses_nothing_even_with_its_files(mesh, visit):
    member, peer, quiet = Member(visit(mesh.site)), mesh.peer(), mesh.peer(announces=False)
    key = begin_four(member, peer)
    offer = four(key, "draw_offer") | {"n": os.urandom(8)}
    peer.send(member.address, four(key, "move", c=3, n=1, x=""))
    peer.send(member.address, offer)
    member.state(lambda game: game["draw_offer"])
    quiet.send(member.address, four("0" * 16, "challenge"))
    mesh.gateway.kill()
    for folder in (mesh.folder / "gateway/storage", mesh.site.folder / "data/mesh"):
        shutil.rmtree(folder, ignore_errors=True)
    member.do("answer_draw", accept=False)
    member.move(1, "4")
    member.socket.latest("mesh", lambda report: not report["gateway"])
    mesh.gateway.start()

    assert [peer.receive()["c"], peer.receive()["p"]] == ["draw_decline", {"c": 3, "n": 2, "x": ""}]
    peer.send(member.address, four(key, "move", c=3, n=3, x=""))
    peer.send(member.address, offer)
    peer.send(member.address, four(key, "move", c=9, n=9, x=""))
    assert peer.receive()["p"]["ref"] == "move"
    member.do("watch")
    assert member.state(lambda game: len(game["moves"]) == 3)["draw_offer"] is None
    quiet.order("announce")
    member.socket.latest("my_games", lambda found: found["games"])

    mesh.gateway.process.terminate()
    assert mesh.gateway.process.wait(30) == 0
    mesh.gateway.start()

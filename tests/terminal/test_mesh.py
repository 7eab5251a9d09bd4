"""Games with a mesh player. The test stands in for the gateway, through the database."""

import pytest

pytestmark = pytest.mark.journey

OWN, PEER = "0a" * 16, "c0ffee" + "12" * 13
PRELUDE = """
from django.utils import timezone
from mesh.actions import accounts, outbox, upkeep
from mesh.models import Gateway, Session
from tests.mesh.letters import Pair
from tests.tables import T0
now = (timezone.now() - T0).total_seconds()
member = Player.objects.get(kind="member")
member.address = {own!r}
pair = Pair(player=member, peer={peer!r})
pair.key = Session.objects.values_list("key", flat=True).first() or pair.key
"""


class Gateway:
    def __init__(self, site):
        self._site = site

    def run(self, code):
        return self._site.shell(PRELUDE.format(own=OWN, peer=PEER) + code)

    def start(self):
        # Stamped in the future, so that it counts as running for the whole test.
        self.run("upkeep.take_gateway(holder='test', has_node=True, now=T0)")

    def serve_member(self):
        self.run(
            "accounts.turn_on(player_id=member.pk, now=timezone.now())\n"
            "accounts.give_key(player_id=member.pk, address=member.address, private_key='5e' * 64)"
        )

    def settle(self, status, failure=""):
        self.run(f"outbox.settle(message=pair.due()[0], status={status!r}, failure={failure!r})")


@pytest.fixture
def mesh(new_site, join, sit):
    site = new_site()
    return Gateway(site), sit(site.url, join(site).token)


def test_an_address_leads_to_three_games_without_a_clock(mesh):
    gateway, terminal = mesh
    terminal.type("n", PEER, "enter").sees("This site isn't on the mesh.")
    gateway.start()
    terminal.type("enter").sees("first turn the mesh on").type("esc")
    gateway.serve_member()
    terminal.type("n", OWN, "enter").sees("That is your own address.").type("esc")
    terminal.type("n", PEER[:-1], "enter").sees("An address has 32 characters").type("esc")

    pasted = f"<lxmf@{' '.join(PEER.upper())}>"
    terminal.type("n", pasted).sees("Someone on the mesh").click("Someone on the mesh")
    terminal.sees("[mesh] c0ffee12 ▶ 1 Tic-Tac-Toe 2 Four in a Row 3 Chess [No clock]")
    assert "3+2" not in terminal.text()
    gateway.run("accounts.turn_off(player_id=member.pk, now=timezone.now())")
    terminal.type("right", "enter").sees("first turn the mesh on")
    gateway.serve_member()
    terminal.type("enter").sees("You each have a day for every move.", "board")
    terminal.type("c").sees("Won 0").type("n").sees("Which game?").type("4", "enter")
    terminal.sees("Chess You challenged them", "list").sees("a week for every move.", "board")

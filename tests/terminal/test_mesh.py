"""Games with a mesh player. The test stands in for the gateway, through the database."""

import pytest

pytestmark = [pytest.mark.journey, pytest.mark.slow]

OWN, PEER = "0a" * 16, "c0ffee" + "12" * 13
PRELUDE = """
from django.utils import timezone
from mesh.actions import accounts, outbox, upkeep
from mesh.models import Session
from tests.mesh.letters import Pair
from tests.scripted import T0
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
    terminal.type("n", pasted).sees("That looks like an LXMF address.").click("Someone on the mesh")
    terminal.sees("[mesh] c0ffee12").sees("▶ 1 Tic-Tac-Toe").sees("3 Chess").sees("[No clock]")
    assert "3+2" not in terminal.text()
    gateway.run("accounts.turn_off(player_id=member.pk, now=timezone.now())")
    terminal.type("right", "enter").sees("first turn the mesh on")
    gateway.serve_member()
    terminal.type("enter").sees("You each have a day for every move.", "board")
    terminal.type("c").sees("Won 0").type("n").sees("Which game?").type("4", "enter")
    terminal.sees("Chess You challenged them", "list").sees("a week for every move.", "board")


def test_delivery_is_shown_and_what_failed_is_sent_again(mesh):
    gateway, terminal = mesh
    gateway.start()
    gateway.serve_member()
    gateway.run("pair.challenge(now)")
    terminal.sees("Sending…", "board")
    gateway.settle("failed", "unknown")
    terminal.sees("Not sent: nobody on the mesh knows this address.", "board")
    terminal.sees("r ↻ Send again w Withdraw").type("r").sees("Sending…", "board")
    gateway.run(
        "from mesh.lrgp import machine\n"
        "accept = machine.accepting(pair.session.state_in(pair.game), 0)\n"
        "pair.say('accept', accept.payload, now)"
    )
    terminal.sees("Delivered", "board").sees("Pick an empty cell.").type("enter", "5")
    terminal.sees("You marked cell 5.").sees("Sending…", "board")
    gateway.settle("sent")
    terminal.sees("Left at the node", "board").stops_seeing("Send again")

    gateway.run("pair.say('error', {'code': 'odd', 'msg': '[b]No', 'ref': 'move'}, now)")
    terminal.sees("Their client refused what you sent.", "board").sees("“[b]No” (odd)", "board")
    terminal.click("r ↻ Send again").sees("Sending…", "board").stops_seeing("refused")
    gateway.run("assert pair.told() == ['move']; upkeep.leave_gateway(holder='test')")
    terminal.sees("The mesh is out of reach.", "board")

    terminal.type("R", "y").sees("You resigned", "board")
    gateway.settle("failed", "new to this client")
    terminal.sees("Not sent: they couldn't be reached.", "board").sees("r ↻ Send again m Rematch")
    gateway.run("accounts.remember(contact=pair.contact, now=timezone.now())")
    terminal.type("n", "deniz", "enter").sees("Which game?").sees("▶ 1 Tic-Tac-Toe")

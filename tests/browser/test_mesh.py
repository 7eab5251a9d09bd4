"""A member plays a real LXMF peer from a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import PHONE
from tests.members import PASSWORD
from tests.mesh.network import Mesh

pytestmark = pytest.mark.journey


@pytest.fixture
def mesh(new_site, tmp_path):
    network = Mesh(new_site(), tmp_path)
    try:
        network.start_gateway("--patience", "12")
        yield network
    finally:
        network.close()


def turn_on(tab):
    tab.press("Play over the mesh")
    tab.press("Sign up to get an address")
    for name, value in (("name", "Ayşe"), ("password", PASSWORD), ("again", PASSWORD)):
        tab.page.locator(f"main [name={name}]").fill(value)
    tab.page.keyboard.press("Enter")
    tab.press("Turn the mesh on")
    address = tab.page.locator("#own-address").inner_text()
    tab.press("Copy address")
    tab.hears("Address copied")
    tab.page.get_by_label("Only directly").check()
    tab.page.get_by_label("Resend when they announce").uncheck()
    tab.press("Save")
    tab.sees("Your settings have been saved.", within=".flashes")
    return address


def test_a_game_over_the_mesh_with_a_failure_and_an_error(mesh, person):
    tab, peer = person(f"{mesh.site.url}/games/", size=PHONE), mesh.peer(announces=False)
    address = turn_on(tab)
    tab.page.get_by_label("Their LXMF address").fill(f"lxmf@{peer.address.upper()}")
    tab.press("Challenge")
    tab.page.get_by_label("Four in a Row").check()
    tab.press("Challenge")
    tab.sees("nobody on the mesh knows this address")
    tab.audit(scrolls=True)
    peer.order("announce")
    tab.press("↻ Send again")
    session = {"a": "four_in_a_row.1", "s": peer.receive()["s"]}
    tab.sees("Delivered")

    peer.send(address, session | {"c": "accept", "p": {"t": address}})
    expect(tab.at_board().page.locator("#far-seat .seat-name")).to_have_text("[mesh] Deniz")
    tab.sees("Your turn", within="#near-seat")
    peer.kill()
    tab.page.keyboard.press("4")
    tab.sees("Sending…", within="#near-seat")
    tab.sees("Not sent: they couldn't be reached.", within="#notice")
    tab.audit()
    peer.start()
    peer.order("announce")
    peer.order("ask_for", address=address)
    tab.page.keyboard.press("r")
    assert peer.receive()["p"] == {"c": 3, "n": 1, "x": ""}
    tab.sees("Delivered", within="#near-seat")

    error = {"code": "invalid_move", "msg": "<b>Out of step</b>" + "W" * 60, "ref": "move"}
    peer.send(address, session | {"c": "error", "p": error})
    tab.press("Details")
    tab.sees("<b>Out of step</b>", within="#confirm")
    assert tab.page.locator("#confirm").evaluate("box => box.scrollWidth <= box.clientWidth")
    tab.press("↻ Send again", within="#confirm")
    assert peer.receive()["p"] == {"c": 3, "n": 1, "x": ""}
    peer.send(address, session | {"c": "resign"})
    with tab.page.expect_navigation():
        tab.press("Rematch")
    assert peer.receive()["c"] == "challenge"

    tab.page.goto(f"{mesh.site.url}/games/mesh/")
    tab.press("Türkçe")
    tab.sees("Rakibinin uygulaması gönderdiğini reddetti. <b>Out of step</b>")
    tab.audit(scrolls=True)

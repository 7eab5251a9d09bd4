"""The address that a classroom's tablets are given."""

import re
import socket
from types import SimpleNamespace

import psutil
import pytest
import segno
from django.test import RequestFactory

from live import network, sharing
from mangala_site import addresses
from tests.members import sign_up_fields
from tests.tournaments.test_pages import SETTINGS

LOCAL = {"HTTP_HOST": "localhost:8000"}


@pytest.fixture
def interfaces(monkeypatch):
    """A laptop that listens everywhere. The test may change its networks."""
    found = {"lo": "127.0.0.1", "Ethernet 2": "192.168.0.1", "Wi-Fi": "192.168.1.23"}

    def entries():
        return {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in found.items()
        }

    monkeypatch.setattr(psutil, "net_if_addrs", entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=1))
    )
    monkeypatch.setattr(sharing, "_everywhere", ("0.0.0.0", 8000))
    monkeypatch.setattr(sharing, "ADDRESS_KEPT_S", 1e-9)
    return found


def shared(**request):
    return sharing.shared_host(RequestFactory().get("/", **LOCAL | request))


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"])
def test_this_computers_own_names_give_way_to_its_network_address(interfaces, name):
    assert shared(HTTP_HOST=f"{name}:8000") == "192.168.1.23:8000"


def test_address_that_works_or_cannot_be_bettered_is_kept(interfaces, settings, monkeypatch):
    assert shared(HTTP_HOST="classroom.test:8000") == "classroom.test:8000"
    assert shared(HTTP_HOST="localhost:9000") == "localhost:9000"
    assert shared(REMOTE_ADDR="172.17.0.1") == "localhost:8000"
    settings.ALLOWED_HOSTS = ["localhost"]
    assert shared() == "localhost:8000"
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setattr(sharing, "_everywhere", None)
    assert shared() == "localhost:8000"


def test_address_follows_the_laptop_to_another_network(interfaces):
    interfaces.clear()
    assert shared() == "localhost:8000"
    interfaces["Wi-Fi"] = "10.0.0.7"
    assert shared() == "10.0.0.7:8000"


@pytest.mark.django_db
def test_every_page_with_a_code_has_the_network_address(interfaces, client):
    client.defaults |= LOCAL
    client.post("/sign-up/", sign_up_fields("Hoca"))
    desk = client.post("/tournaments/new/", SETTINGS).url
    event = desk.removesuffix("desk/")
    preview = client.post("/classes/list/", {"text": "Ali Kaya\nEce Demir"}).text
    block = re.search(r'name="block" value="([^"]+)"', preview)[1]
    lesson = client.post("/classes/list/add/", {"block": block}).url
    opening = re.search(r'action="([^"]*/door/)"', client.get(lesson).text)[1]
    client.post(opening, {"on": "1"})
    invitation = client.post("/play/friend/", {"clock": "none"}).url
    pages = [desk, f"{event}projector/", f"{event}print/poster/", invitation]
    for path in [*pages, lesson, f"{lesson}projector/", f"{lesson}cards/"]:
        body = client.get(path).text.partition("<body")[2]
        assert "192.168.1.23:8000/" in body, path
        assert "localhost" not in body, path
        assert "only on this computer" not in body, path
    assert sharing.qr_code(f"http://192.168.1.23:8000{invitation}") in client.get(invitation).text


def modules(lines):
    """The dark ones of a drawing that has two rows of them in each line."""
    halves = [[mark not in light for mark in line] for line in lines for light in ("▀█", "▄█")]
    return [row[2:-2] for row in halves[2 : len(lines[0]) - 2]]


def test_terminals_code_is_that_of_the_address():
    url = "http://192.168.1.23:8000/"
    wanted = [[*map(bool, row)] for row in segno.make(url, error="m", micro=False).matrix]
    assert modules(addresses.qr_code_lines(url, in_colour=False)) == wanted


@pytest.mark.one_database
def test_serve_prints_the_address_that_its_pages_show(new_site, visit):
    server = new_site(serving=False, prepared=True).add_server("--host", "0.0.0.0")
    teacher = visit(server)
    page = teacher.get(f"/game/{teacher.start('/play/friend/', clock='none')}/")
    printed = server.log.read_text()
    if found := network.own_addresses(4):
        url = f"http://{found[0]}:{server.port}/"
        assert f'value="{url}game/' in page
        assert "\n".join(addresses.qr_code_lines(url, in_colour=False)) in printed
    else:
        assert "on no network" in printed
        assert "only on this computer" in page

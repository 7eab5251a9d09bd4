import html
import io
import re
from dataclasses import replace
from datetime import timedelta

import chess.pgn
import pytest
from django.test import Client
from django.utils import timezone

from accounts.tokens import create_token
from mesh.actions import accounts, inbox, upkeep
from mesh.models import Account, Gateway, Incoming
from players.actions import create_guest
from players.models import Player
from tests.clients import without_token
from tests.members import ban, browser_of, member, moderator
from tests.mesh.letters import Pair, mesh_member
from tests.scripted import T0

pytestmark = pytest.mark.django_db

PAGE, SETTINGS = "/games/mesh/", "/games/mesh/settings/"
ADDRESS = "c0ffee" + "12" * 13


@pytest.fixture(autouse=True)
def gateway():
    upkeep.take_gateway(holder="test", has_node=True, now=timezone.now())


def text_of(client, path):
    response = client.get(path, follow=True)
    assert response.status_code == 200, path
    return without_token(response.text)


def program_of(player):
    secret = create_token(member=player, name="laptop", now=T0)
    return Client(headers={"Authorization": f"Bearer {secret}"})


def test_without_a_gateway_the_site_shows_nothing_of_the_mesh():
    client, pages = browser_of(member()), ["/games/", "/games/new/"]
    assert all(PAGE in text_of(client, page) for page in pages)
    Gateway.objects.update(stamped_at=timezone.now() - timedelta(minutes=1))
    assert "cut off from the mesh" in text_of(client, PAGE)
    Gateway.objects.update(stamped_at=timezone.now() - timedelta(days=9))
    assert not any("mesh" in text_of(client, page).lower() for page in [*pages, "/games/settings/"])
    assert [client.get(PAGE).status_code, client.post(SETTINGS).status_code] == [404, 404]


def test_only_a_member_in_good_standing_turns_it_on():
    banned = member()
    ban(banned.pk)
    for client in (Client(), browser_of(create_guest())):
        assert "Sign up to get an address" in text_of(client, PAGE)
        for path in (SETTINGS, PAGE):
            assert client.post(path, {"turn": "on", "address": ADDRESS}).url.startswith("/sign-in/")
    assert browser_of(banned).post(SETTINGS, {"turn": "on"})["Mangala-Refusal"] == "banned"
    assert not Account.objects.exists()
    assert "being made" in browser_of(member()).post(SETTINGS, {"turn": "on"}, follow=True).text


def test_delivery_settings():
    client = browser_of(mesh_member())
    client.post(SETTINGS, {"route": "node"})
    assert client.post(SETTINGS, {"route": "paper", "resends": "on"}).status_code == 400
    assert Account.objects.values_list("route", "resends").get() == ("node", False)
    Gateway.objects.update(has_node=False)
    assert "propagation node" not in client.post(SETTINGS, {"resends": "on"}, follow=True).text
    assert Account.objects.values_list("route", "resends").get() == ("node", True)


def test_a_pasted_address_leads_to_the_three_games_without_a_clock():
    client = browser_of(mesh_member())
    choice = client.post(f"{PAGE}?rules=mangala.1", {"address": f" <{ADDRESS.upper()}> "}).url
    page = text_of(client, choice)
    offered = re.findall(r'type="radio" name="\w+" value="([^"]+)" required( checked)?', page)
    assert [key for key, _ in offered] == ["ttt.1", "four_in_a_row.1", "chess.1", "none"]
    assert [key for key, checked in offered if checked] == ["ttt.1", "none"]
    assert client.post(choice, {"rules": "mangala.1", "clock": "none"}).status_code == 400
    assert client.post(choice, {"rules": "ttt.1", "clock": "5+3"}).status_code == 400
    waiting = client.post(choice, {"rules": "ttt.1", "clock": "none"}, follow=True).text
    assert "Waiting for [mesh] c0ffee12 to answer" in waiting
    assert "a day for every move" in waiting
    refusal = browser_of(member()).post(choice, {"rules": "ttt.1", "clock": "none"})
    assert "first turn the mesh on" in refusal.text


def test_addresses_that_lead_nowhere_or_to_this_site():
    player, neighbour = mesh_member(), mesh_member()
    client = browser_of(player)
    for pasted, problem in [
        ("<nonsense>", "An address has 32 characters"),
        ("a" * 5000, "at most 200 characters"),
        (player.address, "That is your own address."),
    ]:
        response = client.post(PAGE, {"address": pasted})
        assert (response.status_code, problem in response.text) == (400, True)
    assert client.post(PAGE, {"address": neighbour.address}).url.endswith(f"with={neighbour.pk}")
    assert not Player.objects.filter(kind="mesh").exists()


def test_an_address_in_the_name_search_leads_to_that_player():
    client, search = browser_of(mesh_member()), f"/games/new/?rules=chess.1&name=<{ADDRESS}>"
    page = text_of(client, search)
    assert "No member has that name" not in page
    assert not Player.objects.filter(kind="mesh").exists()
    action, address = re.search(r'action="([^"]+)">.*name="address" value="([^"]+)"', page).groups()
    choice = client.post(action, {"address": html.unescape(address)}, follow=True).text
    assert "[mesh] c0ffee12" in choice
    assert 'value="chess.1" required checked' in choice
    assert 'name="address"' not in text_of(client, "/games/new/?name=c0ffee")
    Gateway.objects.all().delete()
    assert "No member has that name" in text_of(client, search)


def test_the_api_checks_an_address_as_the_page_does_and_shares_its_limit():
    def answer(program, address=ADDRESS):
        response = program.post("/api/v1/mesh/player/", {"address": address})
        return response.get("Mangala-Refusal") or response.json()["player"]["name"]

    player, banned = mesh_member(), mesh_member()
    program, refused = program_of(player), [program_of(member()), program_of(banned)]
    ban(banned.pk)
    assert [answer(each) for each in refused] == ["mesh_off", "banned"]
    assert answer(program, "nonsense") == "bad_address"
    assert answer(program, player.address) == "own_address"
    assert not Player.objects.filter(kind="mesh").exists()
    assert answer(program, f"lxmf@{ADDRESS.upper()}") == "[mesh] c0ffee12"
    browser = browser_of(player)
    assert {browser.post(PAGE, {"address": ADDRESS}).status_code for _ in range(18)} == {302}
    assert answer(program) == "too_fast"
    Gateway.objects.all().delete()
    assert answer(program) == "no_mesh"


def test_a_name_search_finds_a_peer_that_was_played():
    pair, namesake = Pair(name="Çağrı").begin(), member("Cagri")
    page = text_of(browser_of(pair.member), "/games/new/?name=cagr")
    assert re.findall(r"<span>([^<]*[ÇC]a[ğg]r[ıi])</span>", page) == ["[mesh] Çağrı", "Cagri"]
    program = program_of(pair.member)
    found = program.get("/api/v1/players/?name=cagr").json()
    assert [each["id"] for each in found["players"]] == [namesake.pk]
    assert [each["id"] for each in found["opponents"]] == [pair.peer.pk]
    assert program.get("/api/v1/players/?name=deniz").json()["opponents"] == []


def test_a_peers_name_is_marked_and_stays_text_everywhere():
    pair = Pair("chess.1", mesh_member(name="Ayşe"), name='<i>"Ayşe\\\n\u202e').begin()
    pair.say("resign")
    client, staff, game = browser_of(pair.member), browser_of(moderator()), pair.game
    pages = [
        (client, f"/games/{game.pk}/"),
        (client, f"/player/{pair.peer.pk}/"),
        (client, "/history/"),
        (client, "/games/new/"),
        (client, f"/game/{game.pk}/report/"),
        (Client(), f"/game/{game.pk}/"),
        (staff, f"/admin/players/player/?q={pair.contact.address}"),
        (staff, f"/admin/players/player/{pair.peer.pk}/change/"),
        (staff, f"/admin/games/game/{game.pk}/change/"),
    ]
    for visitor, path in pages:
        page = text_of(visitor, path)
        assert page.count("&lt;i&gt;") == page.count("[mesh] &lt;i&gt;&quot;Ayşe") > 0, path
        assert '<i>"' not in page
        assert "5e5e5e" not in page
    assert "[mesh] \\u003Ci\\u003E" in text_of(client, "/games/")
    pgn = chess.pgn.read_game(io.StringIO(text_of(client, f"/game/{game.pk}/notation/")))
    assert pgn.headers["White"] == '[mesh] <i>"Ayşe\\'
    assert "[mesh]" not in text_of(browser_of(member()), "/games/new/?name=ay")


def test_a_peer_follows_their_announces_until_a_ban_hides_the_name():
    pair = Pair().begin()
    renamed = replace(pair.contact, name="Rude")
    accounts.hear(contact=renamed, announced=True, now=T0)
    assert str(pair.peer) == "[mesh] Rude"
    ban(pair.peer.pk)
    accounts.hear(contact=renamed, announced=True, now=T0)
    assert str(pair.peer) == f"[mesh] {pair.contact.address[:8]}"
    accounts.hear(contact=replace(renamed, address=ADDRESS), announced=True, now=T0)
    assert Player.objects.filter(kind="mesh").count() == 1


def test_notes_are_the_members_alone():
    pair = Pair().begin().say("error", {"code": "c", "msg": "<b>Nope", "ref": "move"})
    stranger = Pair("chess.1", pair.member, ADDRESS)
    stranger.arrive(stranger.envelope("challenge"))
    inbox.hold(message=Incoming.objects.get())
    client = browser_of(pair.member)
    page = text_of(client, PAGE)
    assert all(part in page for part in ["&lt;b&gt;Nope", ADDRESS, "t be verified"])
    assert "1 note" in text_of(client, "/games/")
    assert "Nope" not in text_of(browser_of(mesh_member()), PAGE)

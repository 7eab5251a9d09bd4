import base64
import hashlib
import re
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone

from games.feeds import listing
from games.models import Game
from mangala_site.errors import server_error
from players.models import Player

pytestmark = pytest.mark.django_db


def test_looking_makes_no_guest_and_takes_no_seat(client):
    link = client.post("/play/friend/").url
    visitor = Client()
    for path in ("/", "/watch/", link):
        assert visitor.get(path).status_code == visitor.head(path).status_code == 200
    assert visitor.get(f"{link}join/").status_code == 405
    assert (Player.objects.count(), Game.objects.get().status) == (1, "waiting")
    assert visitor.post(f"{link}join/").url == link
    assert Game.objects.get().status == "active"


def test_only_the_host_gets_the_link_and_its_qr_code(client):
    link = client.post("/play/friend/").url
    assert f'value="http://testserver{link}"' in client.get(link).text
    assert 'class="segno"' in client.get(link).text
    assert "Join the game" in Client().get(link).text


def test_latecomer_to_a_link_watches(client):
    link = client.post("/play/friend/").url
    Client().post(f"{link}join/")
    assert Client().post(f"{link}join/", follow=True).context["data"]["seat"] is None


def test_friend_games_are_not_listed(client):
    Client().post(f"{client.post('/play/friend/').url}join/")
    bot_game = Client().post("/play/bot/").url
    assert [f"/game/{game['id']}/" for game in listing()["live"]] == [bot_game]


@pytest.mark.parametrize("path", ["/play/opponent/", "/play/friend/", "/play/bot/"])
def test_second_clocked_game_asks_first(client, path):
    client.post("/play/bot/")
    first = Game.objects.get()
    assert f'href="/game/{first.id}/">' in client.get("/watch/").text
    assert "You are already in a game" in client.post(path, {"leave": "another"}).text
    assert Game.objects.get().status == "active"
    assert client.post(path, {"leave": first.id}).status_code == 302
    assert Game.objects.get(pk=first.id).ending == "left"


def test_unclocked_game_starts_without_asking_and_is_offered_at_home(client):
    client.post("/play/bot/")
    link = client.post("/play/bot/", {"clock": "none"}).url
    assert Game.objects.active().count() == 2
    assert f'href="{link}"' in client.get("/").text


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/play/opponent/", {"clock": "none"}),
        ("/play/friend/", {"clock": "\0"}),
        ("/play/bot/", {"level": "<b>"}),
    ],
)
def test_unknown_settings_are_refused(client, path, fields):
    response = client.post(path, fields)
    assert (response.status_code, response["Mangala-Refusal"]) == (400, "bad_choice")
    assert not Player.objects.exists()


def test_flood_of_games_is_refused_for_that_player_alone(client):
    statuses = [client.post("/play/friend/").status_code for _ in range(31)]
    assert statuses == [302] * 30 + [429]
    assert [Client().post("/play/friend/").status_code for _ in range(40)] == [302] * 40


@pytest.mark.parametrize("path", ["/nowhere/", "/game/aaaaaaaaaaaa/", "/game/%00/", "/game/x/"])
def test_unknown_address_gets_a_friendly_page(client, path):
    response = client.get(path, headers={"accept-language": "tr"})
    assert response.status_code == 404
    assert "Bu kuyu boş" in response.text


def test_form_from_another_site_is_refused():
    response = Client(enforce_csrf_checks=True).post("/play/bot/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_language_follows_the_browser_until_it_is_switched(client):
    turkish = {"accept-language": "tr-TR,tr;q=0.9,en;q=0.8"}
    assert "Rakip bul" in client.get("/", headers=turkish).text
    assert "Find an opponent" in client.get("/", headers={"accept-language": "de"}).text
    assert client.post("/language/", {"language": "en", "next": "/watch/"}).url == "/watch/"
    assert "Find an opponent" in client.get("/", headers=turkish).text


def test_policy_allows_only_the_sites_own_files(client):
    for path in ("/", "/nowhere/"):
        page = client.get(path)
        inline = re.findall("<script(?: data-[^>]*)?>(.*?)</script>", page.text, re.DOTALL)
        floor, retry = (
            base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in inline
        )
        policy = page["Content-Security-Policy"]
        scripts = f"script-src 'self' 'sha256-{floor}' 'sha256-{retry}'"
        refused = "object-src 'none'; frame-src 'none'; font-src 'none'; media-src 'none'"
        assert f"default-src 'self'; {refused}; {scripts}; style-src 'self';" in policy
        assert "unsafe" not in policy


def strict_visitor():
    """A client whose forms need their token, and a way to submit one from its first page."""
    visitor = Client(enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', visitor.get("/").text)[1]
    return visitor, lambda path: visitor.post(path, {"csrfmiddlewaretoken": token})


def test_forms_from_before_a_visitor_became_a_guest_still_work():
    _, submit = strict_visitor()
    assert [submit("/play/opponent/").status_code, submit("/play/bot/").status_code] == [302, 302]


def test_join_whose_answer_was_lost_keeps_its_seat_when_pressed_again(client):
    link = client.post("/play/friend/").url
    visitor, submit = strict_visitor()
    submit(f"{link}join/")
    del visitor.cookies["sessionid"]
    submit(f"{link}join/")
    assert visitor.get(link).context["data"]["seat"] == 1


def test_form_token_is_no_key_to_an_older_guest():
    visitor, submit = strict_visitor()
    submit("/play/friend/")
    Player.objects.update(created_at=timezone.now() - timedelta(minutes=2))
    del visitor.cookies["sessionid"]
    submit("/play/friend/")
    assert Player.objects.count() == 2


def test_game_is_left_for_an_invitation_only_if_the_seat_is_won(client):
    host = Client()
    link = host.post("/play/friend/").url
    hosts_game = host.post("/play/bot/").url.split("/")[-2]
    mine = client.post("/play/bot/").url.split("/")[-2]
    assert client.post(f"{link}join/", {"leave": mine})["Mangala-Refusal"] == "host_busy"
    assert Game.objects.get(pk=mine).status == "active"
    host.post("/play/opponent/", {"leave": hosts_game})
    assert client.post(f"{link}join/", {"leave": mine}).url == link
    assert Game.objects.get(pk=mine).ending == "left"


def test_page_made_without_a_request_does_not_claim_to_know_its_reader(rf):
    """Or a member's tab would reload it for ever, to get their name into the header."""
    assert "data-member" not in server_error(rf.get("/")).text


def test_game_is_left_for_a_bot_game_only_if_that_starts(client):
    Client().post(f"{client.post('/play/friend/', {'clock': 'none'}).url}join/")
    mine = client.post("/play/bot/").url.split("/")[-2]
    answer = client.post("/play/bot/", {"level": "perfect", "leave": mine})
    assert answer["Mangala-Refusal"] == "playing_live"
    assert Game.objects.get(pk=mine).status == "active"


def test_only_game_against_a_person_can_be_left_for_perfect(client):
    link = client.post("/play/friend/").url
    Client().post(f"{link}join/")
    client.post("/play/bot/", {"level": "perfect", "leave": link.split("/")[-2]})
    assert Game.objects.active().get().player1.bot_level == "perfect"


@pytest.mark.parametrize("tail", [")", ",", "!", " ", ".", ").", "\u200e", "”", ", hadi gel"])
def test_link_survives_what_a_message_puts_after_it(client, tail):
    link = client.post("/play/friend/").url
    for typed in (link, link.removesuffix("/"), link.upper()):
        assert client.get(quote(typed + tail)).url == link


def test_address_in_capitals_leads_to_its_page_with_its_query(client):
    link = client.post("/play/friend/").url
    assert client.get(link.upper()).url == link
    assert client.get(quote("/HİSTORY") + "?page=2").url == "/history/?page=2"
    assert client.get("/)").url == "/"
    assert client.post(f"{link}join/)").status_code == 404
    for path in ("/%C5%9Fey", "/Nowhere/)", "/%2Fexample.org/)", "/api/v1/ME/"):
        assert client.get(path).status_code == 404


def test_templates_name_every_stylesheet_and_no_other():
    folder, templates = settings.ASSET_DIR / "static" / "css", settings.ASSET_DIR / "templates"
    tags = re.findall("{% styles .*?%}", "".join(map(Path.read_text, templates.rglob("*.html"))))
    named = {folder / f"{name}.css" for name in re.findall('"(.*?)"', "".join(tags))}
    assert named == set(folder.rglob("*.css"))

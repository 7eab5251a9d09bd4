import re

import pytest
from django.test import Client

from games.models import Game
from players.models import Player
from tests.classes.test_progress import beat
from tests.clients import without_token
from tests.members import browser_of, member
from tests.tutorial.test_content import ORDER

pytestmark = pytest.mark.django_db
BANNER = "New to Mangala? Learn it in 3 minutes"


def test_every_page_links_to_the_rules(client):
    invitation = client.post("/play/friend/").url
    game = client.post("/play/bot/").url
    for path in ("/", "/watch/", "/learn/", "/rules/", "/nowhere/", invitation, game):
        header = client.get(path).text.split("</header>")[0]
        assert 'href="/rules/"' in header, path


def test_each_rule_links_to_its_lesson_and_in_a_game_opens_a_new_tab(client):
    link = re.compile(r'class="button" href="/learn/#([\w-]+)"( target="_blank")?')
    assert link.findall(client.get("/rules/").text) == [(slug, "") for slug in ORDER[:6]]
    in_game = link.findall(client.post("/play/bot/", follow=True).text)
    assert in_game == [(slug, ' target="_blank"') for slug in ORDER[:6]]


def test_lessons_need_no_login_and_make_no_guest(client):
    assert client.get("/learn/").status_code == 200
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "act", [lambda c: c.get("/learn/"), lambda c: c.post("/play/bot/", follow=True)]
)
def test_banner_is_left_out_once_the_lessons_were_opened_or_a_game_was_played(client, act):
    assert BANNER in client.get("/").text
    act(client)
    assert BANNER not in client.get("/").text


def test_watching_is_not_playing(client):
    client.get(Client().post("/play/bot/").url)
    assert BANNER in client.get("/").text


def test_practice_is_a_normal_easy_game_with_a_long_clock_and_hints_on(client):
    client.cookies["mangala1_hints"] = "0"
    response = client.post("/play/practice/")
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert (game.kind, game.player1.bot_level, str(game.time_control)) == ("bot", "easy", "15+10")
    assert client.cookies["mangala1_hints"].value == "1"
    assert "You are already in a game" in client.post("/play/practice/").text


def test_only_the_player_of_a_bot_game_gets_hints(client):
    friend, spectator = Client(), Client()
    between_people = client.post("/play/friend/", {"clock": "none"}).url
    friend.post(f"{between_people}join/")
    against_bot = client.post("/play/bot/").url
    assert "pages/bot_game.js" in client.get(against_bot).text
    for viewer in (client, friend, spectator):
        assert not re.search("(?i)hint|bot_game", without_token(viewer.get(between_people).text))
    assert not re.search("(?i)hint|bot_game", without_token(spectator.get(against_bot).text))


def test_the_path_counts_a_game_against_a_bot_and_the_rungs_climbed(client):
    def done(browser):
        found = re.findall(
            r'id="(\w+)" class="stage" data-done="(\d+)"', browser.get("/learn/").text
        )
        return [int(count) for stage, count in found if stage in ("practising", "ladder")]

    player = member()
    assert done(client) == done(browser_of(player)) == [0, 0]
    beat(player, "hard", won=False)
    assert done(browser_of(player)) == [1, 0]
    beat(player, "easy")
    assert done(browser_of(player)) == [1, 1]

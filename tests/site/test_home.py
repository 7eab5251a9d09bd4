import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.actions import resign
from games.feeds import listing
from games.models import Game
from leisure.actions import set_muted
from players.actions import create_guest
from players.models import BotLevel, Player
from tests.members import browser_of
from tests.scripted import ScriptedGame

pytestmark = pytest.mark.django_db


def chosen(client):
    """The stranger's clock, the friend's, the bot's level and its clock."""
    return re.findall(r'name="(?:clock|level)" value="([^"]+)"[^>]* checked', client.get("/").text)


def guest_of(client):
    client.post("/play/opponent/")
    return client.get("/").context["me"]


def bots_clock_in_search(client):
    offer = client.get("/search/?clock=3%2B2").text.split('id="bot-offer"')[1]
    return re.search('name="clock" value="(.*?)"', offer)[1]


def test_last_settings_are_remembered(client):
    client.post("/play/bot/", {"clock": "10+5", "level": "hard"})
    assert chosen(client) == ["5+3", "5+3", "hard", "10+5"]


def test_first_game_against_the_bot_has_no_clock_whatever_else_was_tried(client):
    assert chosen(client) == ["5+3", "5+3", "easy", "none"]
    client.get("/learn/")
    client.post("/play/opponent/", {"clock": "3+2"})
    link = client.post("/play/friend/", {"clock": "none"}).url
    assert chosen(client) == ["3+2", "none", "easy", "none"]
    assert bots_clock_in_search(client) == "none"

    Client().post(f"{link}join/")
    assert chosen(client)[-1] == "none"
    practice = client.post("/play/practice/").url.split("/")[-2]
    resign(game_id=practice, player_id=client.get("/").context["me"].pk, now=timezone.now())
    assert chosen(client)[-1] == "5+3"
    assert bots_clock_in_search(client) == "none"


def test_game_that_waits_on_the_visitor_comes_before_the_buttons_however_old(client):
    me = guest_of(client)
    theirs = ScriptedGame.challenge(players=(create_guest(), me))
    mine = [ScriptedGame.challenge(players=(me, create_guest()), when=n + 1) for n in range(8)]
    above, below = client.get("/").text.split('id="find-opponent"')
    assert re.findall('href="/game/(.*?)/"', above) == [theirs.id]
    assert "They challenged you" in above
    assert re.findall('href="/game/(.*?)/"', below) == [game.id for game in mine[:2:-1]]


def test_muted_player_is_not_put_before_the_visitor():
    challenge = ScriptedGame.challenge()
    sender, recipient = challenge.game.players
    client = browser_of(recipient)
    assert f"/game/{challenge.id}/" in client.get("/").text
    assert client.get("/games/next/").url == f"/games/{challenge.id}/"
    set_muted(player_id=recipient.pk, other_id=sender.pk, muted=True)
    assert f"/game/{challenge.id}/" not in client.get("/").text
    assert client.get("/games/next/").url == "/games/"


def test_clocked_game_is_left_to_the_header(client):
    link = client.post("/play/bot/").url
    header, rest = client.get("/").text.split("<main")
    assert (f'href="{link}"' in header, f'href="{link}"' in rest) == (True, False)


def test_people_are_counted_once_and_only_while_they_are_here_and_playing():
    private, resting = ScriptedGame.start(kind="friend"), ScriptedGame.start(clock=None)
    Game.objects.filter(pk=resting.id).update(started_at=timezone.now() - timedelta(hours=1))
    ScriptedGame.challenge(players=private.game.players).accept()
    Client().post("/play/bot/")
    create_guest()
    assert listing()["playing_count"] == 3
    Player.objects.filter(pk=private.player_ids[0]).update(online=False)
    assert listing()["playing_count"] == 2


def test_more_games_cost_no_more_queries(client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return len(made)

    client.post("/play/bot/", {"clock": "none"})
    me, few = client.get("/").context["me"], queries()
    for _ in range(8):
        client.post("/play/bot/", {"clock": "none"})
        ScriptedGame.challenge(players=(me, create_guest()))
        assert queries() == few


@pytest.mark.parametrize("level", BotLevel.values)
def test_every_bot_has_a_face(client, level):
    assert f"img/faces/{level}.svg" in client.get("/").text
    assert (settings.ASSET_DIR / "static" / "img" / "faces" / f"{level}.svg").exists()


@pytest.mark.parametrize("clock", ["none", "5+3"])
def test_joining_leads_into_the_games_tab_only_by_a_link_from_there(client, clock):
    link = client.post("/play/friend/", {"clock": clock}).url
    assert Client().post(f"{link}join/").url == link
    fields = {"with": "link", "rules": "ttt.1", "clock": clock}
    game_id = Client().post("/games/new/?with=link", fields).url.split("/")[-2]
    assert Client().post(f"/game/{game_id}/join/").url == f"/games/{game_id}/"

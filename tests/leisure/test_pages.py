import pytest
from django.test import Client

from games import actions as games
from games.models import Game
from games.rules import RULES
from leisure import people
from moderation import actions as moderation
from players import actions as players
from players.actions import create_guest
from players.icons import icon_of
from tests.members import browser_of, member, moderator
from tests.scripted import T0, WON_GAMES, ScriptedGame

pytestmark = pytest.mark.django_db


def send(client, whom, rules="chess.1", clock="none"):
    return client.post(f"/games/new/?with={whom}", {"rules": rules, "clock": clock})


@pytest.mark.parametrize("typed", ["ipek", "İPEK", " ıpek ", "pek Işık", "ｉｐｅｋ"])
def test_a_member_is_found_however_the_name_is_typed(typed, client):
    member("İpek Işık")
    assert "<span>İpek Işık</span>" in client.get("/games/new/", {"name": typed}).text


@pytest.mark.parametrize("typed", ["%", "_", "guest", "\0", "x" * 500, "<b>"])
def test_a_search_is_text_and_finds_only_members(typed, client):
    member("İpek"), create_guest()
    page = client.get("/games/new/", {"name": typed})
    assert page.status_code == 200
    assert "menu people" not in page.text
    assert "<b>" not in page.text.split("<main")[1].split("</main>")[0]


def test_people_played_are_offered_except_the_blocked():
    me, friend, foe = member(), member("Ayşe"), member("Kaba")
    for other in (friend, foe):
        ScriptedGame.challenge(players=(me, other)).accept()
    players.block(player_id=me.pk, other_id=foe.pk, now=T0)
    page = browser_of(me).get("/games/new/").text
    assert ("Ayşe" in page, "Kaba" in page) == (True, False)


def test_a_refused_challenge_says_why_and_keeps_the_choices(client):
    shy = member()
    games.set_challenge_policy(player_id=shy.pk, from_strangers=False)
    page = send(client, shy.pk, "four_in_a_row.1", "3+2")
    assert (page.status_code, page["Mangala-Refusal"]) == (409, "no_strangers")
    assert "only from people they have played" in page.text
    assert 'value="four_in_a_row.1" required checked' in page.text
    assert 'value="3+2" checked' in page.text
    assert send(client, shy.pk, "go.1").status_code == 400
    assert [send(client, whom).status_code for whom in ("0", "x", "9" * 30)] == [404] * 3
    assert not Game.objects.exists()


def test_a_link_starts_any_game_with_whoever_opens_it(client):
    game_id = send(client, "link", "ttt.1").url.split("/")[-2]
    friend = Client()
    assert "invites you to play Tic-Tac-Toe" in friend.get(f"/game/{game_id}/").text
    friend.post(f"/game/{game_id}/join/")
    game = Game.objects.get()
    assert (game.terms.at_leisure, game.turn) == (True, 0)


def test_a_waiting_challenge_is_shown_only_to_its_two_players(client):
    scripted = ScriptedGame.challenge()
    assert (
        client.get(f"/games/{scripted.id}/", follow=True)["Mangala-Refusal"] == "others_challenge"
    )
    page = browser_of(scripted.game.player1).get(f"/game/{scripted.id}/", follow=True).text
    assert "challenged you" in page


def test_the_profile_s_button_goes_to_the_game_that_waits_or_the_newest_or_a_new_one():
    me, other = member(), member()
    client, button = browser_of(me), f"/player/{other.pk}/games/"
    assert client.get(button).url == f"/games/new/?with={other.pk}"
    mine = ScriptedGame.challenge(players=(me, other), when=9)
    assert client.get(button).url == f"/games/{mine.id}/"
    assert "a game waits on you" not in client.get(f"/player/{other.pk}/").text
    theirs = ScriptedGame.challenge(players=(other, me), when=1)
    assert client.get(button).url == f"/games/{theirs.id}/"
    assert "a game waits on you" in client.get(f"/player/{other.pk}/").text


def test_icons_are_stable_and_vary():
    assert icon_of(7) == icon_of(7)
    assert len({icon_of(player_id) for player_id in range(100)}) > 95


@pytest.mark.parametrize("rules", RULES)
def test_every_game_is_in_history_replays_and_the_admin(rules, client):
    scripted = ScriptedGame.challenge(rules).accept().play(WON_GAMES[rules])
    player = browser_of(scripted.game.player0)
    assert f"/game/{scripted.id}/#replay" in player.get("/history/?kind=challenge").text
    assert scripted.id not in client.get(f"/player/{scripted.player_ids[0]}/").text
    assert scripted.id not in client.get("/watch/").text
    assert client.get(f"/game/{scripted.id}/").status_code == 200
    assert client.get(f"/game/{scripted.id}/frames/").json()["moves"] == WON_GAMES[rules]
    report = moderation.report_opponent(
        game_id=scripted.id, player_id=scripted.player_ids[0], category="other", details="", now=T0
    )
    admin = browser_of(moderator())
    for path in (f"games/game/{scripted.id}", f"moderation/report/{report.pk}"):
        assert f'"rules": "{rules}"' in admin.get(f"/admin/{path}/change/").text


@pytest.mark.parametrize(
    ("typed", "found"), [("ayse isik", 1), ("IŞIK", 1), ("ayşe", 1), ("a.se", 0), ("[(\\", 0)]
)
def test_search_needs_no_turkish_letters_and_takes_signs_as_text(typed, found):
    member("Ayşe Işık")
    assert len(people.members_named(typed, None)) == found

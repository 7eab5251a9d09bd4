"""Tokens, and the HTTP routes that they open."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import Token
from games.models import Game
from players import actions
from tests.members import PASSWORD, ban, browser_of, member, moderator
from tests.scripted import T0, WON_GAMES, ScriptedGame, race

pytestmark = pytest.mark.django_db

PAGE = "/account/tokens/"
TTT = {"rules": "ttt.1", "clock": "none"}


def token_for(player, name="laptop"):
    return tokens.create_token(member=player, name=name, now=T0)


def program(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def works(secret):
    return program(secret).get("/api/v1/me/").status_code == 200


def refusal(response):
    assert response.json() == {"type": "refused", "code": response["Mangala-Refusal"]}
    return response.status_code, response["Mangala-Refusal"]


def test_token_is_shown_once_and_only_its_hash_is_stored():
    player = member()
    browser = browser_of(player)
    made = browser.post(PAGE, {"name": "<b>okul</b>", "current": PASSWORD})
    (secret,) = re.findall("mangala1_[0-9a-f]{40}", made.text)
    assert "pip install '.[terminal]'" in made.text
    assert "no-store" in made["Cache-Control"]
    assert secret[-40:] not in str([*Token.objects.values(), dict(browser.session)])
    listed = browser.get(PAGE).text
    assert secret not in listed
    assert "&lt;b&gt;okul" in listed
    assert "Not used yet" in listed
    assert program(secret).get("/api/v1/me/").json()["player"] == player.view()
    assert "Last used" in browser.get(PAGE).text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": "new", "current": "wrong"}, "That password is wrong."),
        ({"name": "laptop", "current": PASSWORD}, "already have a token with that name"),
        ({"name": " ", "current": PASSWORD}, "required"),
        ({"name": "x" * 41, "current": PASSWORD}, "at most 40"),
        ({"name": "a\0", "current": PASSWORD}, "Null characters"),
    ],
)
def test_bad_form_makes_no_token(fields, said):
    player = member()
    token_for(player)
    assert said in browser_of(player).post(PAGE, fields).text
    assert Token.objects.count() == 1


def test_guest_has_no_tokens():
    response = browser_of(actions.create_guest()).post(PAGE, {"name": "a", "current": ""})
    assert response.url.startswith("/sign-in/")


@pytest.mark.django_db(transaction=True)
def test_ten_tokens_at_most_even_in_a_race():
    player = member()
    for number in range(9):
        token_for(player, str(number))
    results = race(lambda: token_for(player, "a"), lambda: token_for(player, "b"))
    assert set(results) == {None, "too_many_tokens"}


def test_only_its_owner_revokes_a_token():
    player = member()
    kept, ended = token_for(player, "kept"), token_for(player, "ended")
    path = f"{PAGE}{Token.objects.get(name='ended').pk}/revoke/"
    browser_of(member()).post(path)
    assert works(ended)
    browser_of(player).post(path)
    assert (works(kept), works(ended)) == (True, False)


def test_new_password_ends_tokens_however_it_is_set_and_frees_their_names():
    player = member()
    first = token_for(player)
    player = actions.set_password(player_id=player.pk, password_hash=make_password("another one"))
    second = token_for(player)
    assert (works(first), works(second)) == (False, True)
    player.set_password("as the changepassword command does")
    player.save()
    assert not works(second)
    assert not tokens.tokens_of(player).exists()


def test_deleted_account_leaves_no_tokens():
    player = member()
    secret = token_for(player)
    actions.delete_account(player_id=player.pk, now=T0)
    assert not works(secret)
    assert not Token.objects.exists()


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ş", "Basic abc", "Bearer mangala1_00"])
def test_wrong_header_is_refused_even_beside_a_session(header):
    response = browser_of(member()).get("/api/v1/me/", headers={"Authorization": header})
    assert refusal(response) == (401, "bad_token")
    assert response["WWW-Authenticate"] == "Bearer"


def test_token_opens_no_page():
    client = Client(headers={"Authorization": f"Bearer {token_for(moderator())}"})
    for path in ("/account/", PAGE, "/account/password/", "/account/delete/", "/history/download/"):
        assert client.get(path).url.startswith("/sign-in/"), path
    assert client.get("/admin/").url.startswith("/admin/login/")


def test_challenge_answers_with_the_game_and_begins_no_session():
    player, rival = member(), member("Işıl")
    client = program(token_for(player))
    (found,) = client.get("/api/v1/players/?name=İŞİ").json()["players"]
    assert found == rival.view() | {"online": False}
    game = client.post(f"/api/v1/games/new/?with={rival.pk}", TTT).json()
    assert (game["type"], game["status"], game["rules"]) == ("game", "waiting", "ttt.1")
    assert Game.objects.get(pk=game["id"]).player_ids == [player.pk, rival.pk]
    assert client.get("/api/v1/players/").json()["players"] == []
    ScriptedGame.challenge(players=(player, rival)).accept()
    assert client.get("/api/v1/players/").json()["players"] == [found]
    assert client.post("/api/v1/games/new/?with=link", TTT).json()["seats"][1] is None
    assert "sessionid" not in client.cookies


def test_record_and_rematch():
    player, rival = member(), member()
    client = program(token_for(player))
    about = f"/api/v1/player/{rival.pk}/"
    assert client.get(about).json()["game"] is None
    scripted = ScriptedGame.challenge(players=(player, rival)).accept()
    assert refusal(client.post(f"/api/v1/game/{scripted.id}/rematch/")) == (409, "not_finished")
    assert client.get(about).json()["waiting"]
    scripted.play(WON_GAMES["ttt.1"])
    assert client.get(about).json() == {
        "player": rival.view(),
        "record": {"won": 1, "drawn": 0, "lost": 0},
        "ratings": {},
        "game": scripted.id,
        "waiting": False,
    }
    following = client.post(f"/api/v1/game/{scripted.id}/rematch/").json()
    assert Game.objects.get(pk=following["id"]).rematch_of_id == scripted.id


def test_bad_requests_get_a_code():
    player, rival = member(), member()
    client, new = program(token_for(player)), "/api/v1/games/new/"
    assert refusal(client.post(new, TTT)) == (400, "bad_choice")
    assert refusal(client.post(f"{new}?with={rival.pk}", {"rules": "go"})) == (400, "bad_choice")
    assert refusal(client.get(f"{new}?with={rival.pk}")) == (405, "wrong_method")
    for whom in (player.pk, "x", 10**14, "%00"):
        assert refusal(client.post(f"{new}?with={whom}", TTT)) == (404, "not_found")
    for name in ("x" * 41, "%00"):
        assert refusal(client.get(f"/api/v1/players/?name={name}")) == (400, "bad_choice")
    assert refusal(client.get(f"/api/v1/player/{10**14}/")) == (404, "not_found")
    assert refusal(client.post(f"/api/v1/game/{'a' * 12}/rematch/")) == (404, "unknown_game")
    actions.block(player_id=rival.pk, other_id=player.pk, now=T0)
    assert refusal(client.post(f"{new}?with={rival.pk}", TTT)) == (409, "cannot_meet")
    assert not Game.objects.exists()


def test_ban_holds_for_a_token_until_it_is_lifted():
    player = member()
    client = program(token_for(player))
    ban(player.pk, until=timezone.now() + timedelta(days=1), now=timezone.now())
    assert client.get("/api/v1/me/").json()["ban"]["until"]
    assert refusal(client.post("/api/v1/games/new/?with=link", TTT)) == (403, "banned")
    actions.lift_ban(player_id=player.pk)
    assert client.post("/api/v1/games/new/?with=link", TTT).status_code == 200


def test_token_and_browser_share_one_rate_limit():
    player = member()
    browser, client = browser_of(player), program(token_for(player))
    for _ in range(15):
        assert browser.post("/games/new/?with=link", TTT).status_code == 302
        assert client.post("/api/v1/games/new/?with=link", TTT).status_code == 200
    assert refusal(client.post("/api/v1/games/new/?with=link", TTT)) == (429, "too_fast")


def test_use_just_after_midnight_is_noted_on_the_new_day():
    secret = tokens.create_token(member=member(), name="Laptop", now=T0)
    for minute in (50, 65):
        used_at = T0.replace(hour=20, minute=0) + timedelta(minutes=minute)
        tokens.bearer_of(authorization=f"Bearer {secret}", now=used_at)
    assert Token.objects.get().used_at == used_at

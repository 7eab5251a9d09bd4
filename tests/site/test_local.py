"""What the server does for two players at one device."""

import json
import random
from urllib.parse import urlencode

import pytest
from django.core.cache.backends.dummy import DummyCache
from django.test import Client

from bots.analysis.keeping import kept_for_download
from bots.models import KeptGame
from games import refereeing
from games.models import Game
from games.rules import replays
from history.models import Result
from players.actions import create_guest
from tests import fuzzing
from tests.classes.scripted import ScriptedClass, refusal
from tests.clients import SHORT_GAME
from tests.hosting.choices import choose
from tests.members import browser_of, member
from tests.scripted import WON_GAMES

pytestmark = pytest.mark.django_db

START = "4-4-4-4-4-4-0-4-4-4-4-4-4-0-s"
WON = {"position": START, "moves": SHORT_GAME, "ending": "played_out", "winner": "0"}
WON |= {"name0": "Ayşe", "name1": "<i>Can", "clock": "5+3"}
SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


def step(rules, moves, starter=0):
    fields = {"rules": rules, "starter": starter, "moves": " ".join(moves)}
    return Client(enforce_csrf_checks=True).post("/local/step/", fields)


@pytest.mark.parametrize("rules", WON_GAMES)
def test_each_game_is_refereed_to_its_end_without_a_cookie_or_a_row(rules):
    moves = list(WON_GAMES[rules])
    for ply, move in enumerate(moves):
        found = step(rules, moves[:ply], starter=1).json()
        assert move in found["legal"]
        assert found["outcome"] is None
    found = step(rules, moves, starter=1).json()
    assert (found["outcome"]["winner"], found["legal"], Game.objects.count()) == (1, [], 0)
    assert refusal(step(rules, [*moves, moves[0]], starter=1)) == "bad_line"


def test_repetition_can_be_claimed():
    assert step("chess.1", SHUFFLE).json()["claim"] is None
    assert step("chess.1", SHUFFLE * 2).json()["claim"] == "repetition"


@pytest.mark.parametrize(
    ("rules", "moves", "starter", "code"),
    [
        ("go.1", [], 0, "bad_choice"),
        ("ttt.1", [], 2, "bad_choice"),
        ("ttt.1", ["5", "5", "1"], 0, "bad_line"),
        ("chess.1", ["e2e5", "e7e5"], 0, "bad_line"),
        ("chess.1", ["0000", "\0"], 0, "bad_line"),
        ("chess.1", SHUFFLE * 700, 0, "too_large"),
    ],
)
def test_bad_steps_are_refused(rules, moves, starter, code):
    assert refusal(step(rules, moves, starter)) == code


def test_replaying_long_games_is_limited_and_playing_on_is_not(monkeypatch):
    monkeypatch.setattr(refereeing, "REPLAYED_HUNDREDS_A_MINUTE", 1)
    replays._kept.clear()
    moves = SHUFFLE * 30
    assert [refusal(step("chess.1", moves[:ply])) for ply in (110, 111, 112)] == [None] * 3
    assert refusal(step("chess.1", moves)) == "too_fast"


def test_game_that_is_turned_off_is_not_begun_but_is_played_on(client):
    choose(chess=False)
    assert 'name="rules" value="chess.1"' not in client.get("/local/").text
    assert refusal(step("chess.1", [])) == "game_off"
    assert refusal(step("chess.1", ["e2e4"])) is None


def test_kept_game_is_in_its_keepers_history_alone_and_counts_for_nothing(client):
    keeper = member()
    browser = browser_of(keeper)
    for _press in range(2):
        assert browser.post("/local/keep/", WON).json() == {"kept_by": keeper.pk}
    assert refusal(browser.post("/local/keep/", WON | {"name0": "Ece"})) == "same_moves_kept"
    page = browser.get("/history/").text
    assert page.count("Ayşe won") == 1
    assert "Played on one device" in page
    assert "<i>Can" not in page
    assert "Ayşe" not in client.get(f"/player/{keeper.pk}/").text
    assert (Game.objects.count(), Result.objects.count()) == (0, 0)

    review = f"/analysis/review/{START}/{SHORT_GAME}/"
    link = f"/local/kept/{KeptGame.objects.get().pk}/"
    assert (browser.get(link).url, client.get(link).status_code) == (review, 404)
    assert browser.get(review).context["data"]["players"][0] == {"name": "Ayşe"}
    assert "Ayşe" not in client.get(review).text
    (kept,) = kept_for_download(keeper)
    assert json.loads(json.dumps(kept["one_device"]))["names"] == ["Ayşe", "<i>Can"]

    removal = f"{link}remove/"
    browser_of(member()).post(removal)
    assert KeptGame.objects.count() == 1
    browser.post(removal)
    assert "Ayşe" not in browser.get("/history/").text


def test_pupils_keep_games_and_guests_do_not():
    assert refusal(ScriptedClass().tablet().post("/local/keep/", WON)) is None
    assert refusal(browser_of(create_guest()).post("/local/keep/", WON)) == "sign_in_first"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"moves": "12", "ending": "resigned", "winner": "1"}, None),
        ({"moves": "12", "ending": "draw_agreed", "winner": ""}, None),
        ({"moves": "12", "ending": "on_time", "clock": ""}, "not_finished"),
        ({"moves": "12"}, "not_finished"),
        ({"moves": "", "ending": "resigned"}, "not_finished"),
        ({"winner": "1"}, "not_finished"),
        ({"moves": "77"}, "bad_line"),
        ({"clock": "9+9"}, "bad_choice"),
        ({"name0": " "}, "bad_players_name"),
        ({"name1": "a" * 25}, "bad_players_name"),
    ],
)
def test_only_a_finished_game_with_its_true_result_is_kept(changes, code):
    assert refusal(browser_of(member()).post("/local/keep/", WON | changes)) == code
    assert KeptGame.objects.count() == (code is None)


def test_broken_fields_fail_nothing_on_the_server(monkeypatch):
    """Only scripts send these, so no page offers their fields to the site's own fuzzing."""
    monkeypatch.setattr("live.limits.cache", DummyCache("", {}))
    taught, chance = ScriptedClass(), random.Random(fuzzing.SEED)
    tablet = taught.tablet()
    taught.pair(two_to_a_device=True)
    requests = {
        "/local/keep/": WON,
        "/local/step/": {"rules": "chess.1", "starter": "0", "moves": " ".join(SHUFFLE)},
        f"/game/{taught.games[0].pk}/share/confirm/": {"code": taught.card(0)},
    }
    for path, fields in requests.items():
        for name in [*fields] * 20:
            broken = urlencode(fields | {name: fuzzing.mutated(chance, fields[name])})
            answer = tablet.generic("POST", path, broken, "application/x-www-form-urlencoded")
            assert answer.status_code < 500, (path, broken)
    assert tablet.get("/history/").status_code == 200

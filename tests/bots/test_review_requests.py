import json
import signal
from datetime import timedelta
from urllib.error import HTTPError

import pytest
from django.test import Client
from django.utils import timezone

from bots.actions import start_bot_game
from bots.models import Review
from bots.review import queue
from bots.review.findings import ReviewStage, Study
from bots.runner import must_wait
from games import actions
from games.clock import TIME_CONTROLS
from games.models import Game, new_game_id
from live import limits
from players.actions import create_guest, find_bot
from tests.bots.positions import random_game
from tests.bots.processes import is_running, needs_proc, thinkers
from tests.clients import SHORT_GAME, friend_game, play
from tests.commands import MANGALA
from tests.members import ban, browser_of, member
from tests.scripted import T0, ScriptedGame, at
from tests.servers import eventually

MOVES = random_game(1)


def finished(moves=MOVES):
    return ScriptedGame.start().play(moves).game


def ask(client, game, line=""):
    return client.post(f"/game/{game.id}/review/values/?line={line}")


def refusal(client, game, line=""):
    """The page and both ways to its values agree."""
    address = f"/game/{game.id}/review/"
    answers = [client.get(f"{address}values/?line={line}"), ask(client, game, line)]
    answers += [] if line else [client.get(address)]
    (code,) = {answer.get("Mangala-Refusal") for answer in answers}
    assert all((answer.status_code == 200) == (code is None) for answer in answers)
    return code


def playing(player, opponent, moves="", clock=None, minutes_ago=0):
    kind = "bot" if opponent.is_bot else "friend"
    game = actions.start_game(
        players=(player, opponent),
        kind=kind,
        time_control=TIME_CONTROLS.get(clock),
        starter=0,
        now=T0,
    )
    scripted, then = ScriptedGame(game).play(moves), timezone.now() - timedelta(minutes=minutes_ago)
    Game.objects.filter(pk=game.id).update(started_at=then, moved_at=then if moves else None)
    return scripted


@pytest.mark.django_db
def test_only_a_finished_mangala_game_with_moves_has_a_review():
    running, unplayed, other_rules = (
        ScriptedGame.start().play("12"),
        ScriptedGame.start(),
        finished(),
    )
    unplayed.act(actions.leave, 0)
    invitation = actions.invite_friend(host=create_guest(), time_control=None, now=T0)
    Game.objects.filter(pk=other_rules.id).update(rules_key="other.1")
    assert refusal(Client(), running.game) == "not_finished"
    for game in (unplayed.game, invitation, other_rules):
        assert refusal(Client(), game) == "nothing_to_review"
    assert not Review.objects.exists()
    assert refusal(Client(), finished()) is None


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("against", "clock", "minutes_ago", "code"),
    [
        ("person", "5+3", 30, "playing_live"),
        ("person", None, 1, "playing_live"),
        ("person", None, 30, None),
        ("bot", "5+3", 0, None),
    ],
)
def test_no_review_during_a_live_game_against_a_person(against, clock, minutes_ago, code):
    game, me = finished(), member()
    assert refusal(Client(), game) is None
    opponent = find_bot(level="easy") if against == "bot" else create_guest()
    scripted = playing(me, opponent, "66", clock, minutes_ago)
    assert refusal(browser_of(me), game) == refusal(browser_of(me), game, "5") == code
    scripted.act(actions.resign, 0)
    assert refusal(browser_of(me), game) is None


@pytest.mark.django_db
def test_a_game_in_progress_cannot_be_played_into_a_review():
    game, me, theirs = finished(), member(), random_game(2)
    playing(me, find_bot(level="easy"), theirs[:5])
    assert refusal(browser_of(me), game) is None
    for line in (theirs[:5], theirs[:7]):
        assert refusal(browser_of(me), game, line) == "position_in_play"
        assert refusal(Client(), game, line) is None
    assert refusal(browser_of(me), finished(theirs)) == "position_in_play"
    # Signing out does not help against a person.
    playing(me, create_guest(), theirs[:12], minutes_ago=60)
    assert refusal(Client(), game, theirs[:12]) == "position_in_play"


@pytest.mark.django_db
def test_an_opening_in_progress_cannot_be_tried():
    game, theirs = finished(), random_game(2)
    playing(member(), create_guest(), theirs[:2], minutes_ago=60)
    codes = [refusal(Client(), game, theirs[:plies]) for plies in (1, 2, 3, 4)]
    assert codes == [None, "position_in_play", "position_in_play", None]


@pytest.mark.django_db
def test_perfect_is_no_adviser_in_a_game_against_a_person():
    me = member()
    begun = start_bot_game(player=me, level="perfect", time_control=None, now=timezone.now())
    assert not must_wait(bot=begun.bot_seat, now=T0)
    playing(me, create_guest(), clock="5+3")
    assert must_wait(bot=begun.bot_seat, now=T0)
    answers = [
        browser_of(me).post("/play/bot/", {"level": level, "clock": "none"}).get("Mangala-Refusal")
        for level in ("perfect", "easy")
    ]
    assert answers == ["playing_live", None]


@pytest.mark.django_db
@pytest.mark.parametrize("line", ["7", "x", "%00", "１", MOVES + "1", "1" * 5000])
def test_a_line_that_cannot_be_played_is_refused(line):
    assert refusal(Client(), finished(), line) == "bad_line"


@pytest.mark.django_db
def test_looking_starts_no_work_and_a_banned_player_cannot_start_any():
    game, me = finished(), member()
    assert Client().get(f"/game/{game.id}/review/values/").json()["review"] is None
    ban(me.pk)
    assert ask(browser_of(me), game).json()["code"] == "banned"
    assert not Review.objects.exists()


@pytest.mark.django_db
def test_new_reviews_are_limited_for_each_player_and_for_the_site(monkeypatch):
    monkeypatch.setattr(queue, "GAMES_IN_TEN_MINUTES", 2)
    monkeypatch.setattr(queue, "TRIED_MOVES_A_MINUTE", 1)
    monkeypatch.setattr(queue, "MOST_WAITING", 4)
    games, me, another = [finished(SHORT_GAME) for _ in range(5)], Client(), Client()

    def codes(client, *asked):
        return [ask(client, *each).json().get("code") for each in asked]

    assert codes(me, *zip([*games[:3], games[0]])) == [None, None, "many_reviews", None]
    assert codes(me, (games[0], "1"), (games[0], "2")) == [None, "too_fast"]
    assert codes(another, *zip(games[2:])) == [None, None, "reviews_busy"]
    assert codes(another, (games[0], "3")) == [None]
    monkeypatch.setattr(limits, "SHARES_AN_ADDRESS", 2)
    assert codes(Client(), (games[0], "4")) == ["many_tried_here"]
    monkeypatch.setattr(queue, "MOST_WAITING", 5)
    assert "on your network" in ask(Client(), games[4]).json()["text"]


@pytest.mark.django_db
def test_school_on_one_address_all_get_their_first_review():
    game = finished(SHORT_GAME)
    for pupil in range(300):
        game.pk = new_game_id()
        game.save(force_insert=True)
        queue.request_review(game=game, line="", player_id=pupil, address="192.0.2.1", now=T0)
    assert Review.objects.count() == 300


@pytest.mark.django_db
def test_first_looks_go_first_then_tried_moves_then_the_oldest():
    games, me = [finished(SHORT_GAME) for _ in range(2)], create_guest().pk
    asked = [(games[0], ""), (games[1], ""), (games[0], "5")]
    old, new, tried = (
        queue.request_review(game=game, line=line, player_id=me, address="school", now=at(second))
        for second, (game, line) in enumerate(asked)
    )
    order = []
    while review := queue.claim_next(holder="a", now=at(5)):
        order.append(review)
        stage = ReviewStage.DONE if review.stage else ReviewStage.VALUES
        queue.save_step(review=review, study=Study("", stage=stage), now=at(5))
    assert order == [tried, old, new] * 2


@pytest.mark.django_db
def test_another_server_takes_over_a_review_only_once_its_holder_is_silent():
    queue.request_review(
        game=finished(), line="", player_id=create_guest().pk, address="school", now=T0
    )
    slow = queue.claim_next(holder="a", now=T0)
    assert queue.claim_next(holder="b", now=at(9)) is None
    quick = queue.claim_next(holder="b", now=at(11))
    queue.save_step(review=quick, study=Study(MOVES, deep_s=2), now=at(12))
    queue.save_step(review=slow, study=Study(MOVES, deep_s=1), now=at(13))
    assert Review.objects.get().study["deep_s"] == 2


@needs_proc
@pytest.mark.slow
@pytest.mark.one_database
def test_a_review_outlives_its_server_and_is_kept(new_site, visit):
    site = new_site(command=MANGALA)
    host, guest = visit(site), visit(site)
    game, seats = friend_game(host, guest)
    values = f"/game/{game}/review/values/"
    with pytest.raises(HTTPError, match="409"):
        host.post(values)
    play(seats, SHORT_GAME)

    def review():
        return json.loads(guest.get(values))["review"]

    for ending in (signal.SIGTERM, signal.SIGKILL):
        host.post(values + ("?line=123456" if ending == signal.SIGKILL else ""))
        eventually(lambda: review()["verdicts"], within_s=240)
        eventually(lambda: len(thinkers(site.server)) >= 2)
        children, before = thinkers(site.server), review()["verdicts"]
        site.server.process.send_signal(ending)
        site.server.process.wait(60)
        eventually(lambda pids=children: not any(map(is_running, pids)))
        site.server.start()
        assert review()["verdicts"][-1] == before[-1]
    eventually(lambda: review()["turning_point"], within_s=240)

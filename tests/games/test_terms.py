"""A game does what its terms say, whatever its kind."""

import importlib
from dataclasses import replace

import pytest
from django.apps import apps

from bots.actions import start_bot_game
from games import actions
from games.clock import TIME_CONTROLS
from games.feeds import listing
from games.models import Game
from games.state import game_state
from games.terms import Terms
from players.actions import create_guest, find_bot
from series.actions import rematch_by_challenge
from tests.members import ban
from tests.mesh.letters import Pair
from tests.scripted import T0, ScriptedGame, at
from tests.series.rematches import rematch

pytestmark = pytest.mark.django_db
CLOCK = TIME_CONTROLS["10+5"]


def start(**terms):
    players = create_guest(), create_guest()
    return ScriptedGame(
        actions.start_game(players=players, kind="lobby", terms=Terms(**terms), starter=0, now=T0)
    )


def test_first_move_is_awaited_for_as_long_as_the_terms_say():
    patient, waiting = start(clock=CLOCK, first_move_patience=3), start(clock=CLOCK)
    assert (patient.result_at(89), patient.result_at(90)) == (("", None), ("aborted", None))
    assert waiting.result_at(3600) == ("", None)


def test_absence_and_expiry_follow_the_terms():
    forgiving, brief = start(clock=CLOCK).play("11"), start(move_within_s=100)
    forgiving.set_online(0, False, 1)
    assert (brief.result_at(99), brief.result_at(100)) == (("", None), ("expired", None))
    assert forgiving.result_at(600) == ("", None)


def test_only_listed_terms_are_listed():
    shown, _ = start(listed=True), start()
    assert [game["id"] for game in listing()["live"]] == [shown.id]


def test_games_between_people_are_listed_before_newer_ones_with_a_bot():
    people = start(listed=True)
    players, terms = (create_guest(), find_bot(level="easy")), Terms(listed=True)
    bot = actions.start_game(players=players, kind="lobby", terms=terms, now=at(1))
    assert [game["id"] for game in listing()["live"]] == [people.id, bot.id]


def test_rematch_keeps_the_terms_but_for_the_longer_first_wait():
    scripted = start(clock=CLOCK, first_move_patience=4, help=True)
    scripted.act(actions.resign, 0)
    assert rematch(scripted).game.terms == Terms(clock=CLOCK, first_move_patience=1, help=True)


def test_rematch_at_leisure_keeps_the_terms():
    scripted = start(at_leisure=True, move_within_s=100, listed=True)
    scripted.act(actions.resign, 0)
    again = rematch_by_challenge(game_id=scripted.id, player_id=scripted.player_ids[0], now=T0)
    assert again.terms == Terms(at_leisure=True, move_within_s=100, listed=True)


def test_after_a_ban_a_move_gets_the_time_of_the_terms():
    scripted = start(at_leisure=True, move_within_s=100)
    ban(scripted.player_ids[0], until=at(1000))
    assert (scripted.result_at(1099), scripted.result_at(1100)) == (("", None), ("expired", None))


def test_state_says_whether_the_terms_are_at_leisure():
    states = [game_state(start(at_leisure=each).game) for each in (True, False)]
    assert [state["at_leisure"] for state in states] == [True, False]


def test_terms_learn_where_a_bot_sits():
    players = create_guest(), find_bot(level="easy")
    assert (
        actions.start_game(players=players, kind="bot", terms=Terms(), now=T0).terms.bot_seat == 1
    )


def test_clock_beside_the_terms_is_not_ignored():
    players = create_guest(), create_guest()
    with pytest.raises(ValueError, match="in the terms"):
        actions.start_game(players=players, kind="lobby", terms=Terms(), time_control=CLOCK, now=T0)


def test_term_that_a_stored_game_lacks_has_its_default():
    assert Terms.from_stored({"format": 1, "listed": True}, CLOCK) == Terms(CLOCK, listed=True)


def test_migration_derives_the_terms_that_each_game_would_get_now():
    for clock in ("5+3", None):
        control = TIME_CONTROLS.get(clock)
        for kind in ("lobby", "friend", "challenge"):
            ScriptedGame.start(clock, kind=kind)
        for kind in ("friend", "challenge"):
            actions.invite_friend(host=create_guest(), time_control=control, kind=kind, now=at(0))
        ScriptedGame.challenge(clock=clock)
        start_bot_game(player=create_guest(), level="easy", time_control=control, now=T0)
    Pair("chess.1").begin()
    Pair("ttt.1").challenge()
    # Games from before there were ratings stay unrated, and so do their rematches.
    unrated = {"rated": False, "meant_rated": False}
    given = {game.pk: replace(game.terms, **unrated) for game in Game.objects.all()}
    Game.objects.update(stored_terms={})
    importlib.import_module("games.migrations.0006_terms").derive_terms(apps, None)
    importlib.import_module("games.migrations.0008_take_backs_and_breaks").allow_favours(apps, None)
    assert {game.pk: game.terms for game in Game.objects.all()} == given

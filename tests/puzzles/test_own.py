"""Puzzles from one's own game."""

import pytest

from games import actions
from games.clock import TIME_CONTROLS
from players.actions import create_guest
from puzzles import own
from puzzles.models import MistakeSet
from tests.members import browser_of, member
from tests.scripted import T0, WON_GAMES, ScriptedGame

MOVES = WON_GAMES["mangala.1"]


def ask(player, scripted):
    return browser_of(player).post(f"/game/{scripted.id}/puzzles/ask/").json()


def finished(player):
    players = (player, create_guest())
    game = actions.start_game(players=players, kind="friend", time_control=None, starter=1, now=T0)
    return ScriptedGame(game).play(MOVES)


@pytest.mark.django_db
def test_they_are_for_its_players_once_it_is_over_and_not_during_another():
    player = member()
    done, going_on = finished(player), ScriptedGame.start(clock=None)
    assert ask(member(), done)["code"] == "not_a_player"
    assert ask(going_on.game.player0, going_on)["code"] == "not_finished"
    assert not MistakeSet.objects.exists()
    assert ask(player, done) == {"puzzles": None}
    players = (player, create_guest())
    actions.start_game(players=players, kind="friend", time_control=TIME_CONTROLS["5+3"], now=T0)
    assert ask(player, done)["code"] == "playing_live"


@pytest.mark.django_db
def test_new_ones_are_limited_and_asking_again_is_free(monkeypatch):
    monkeypatch.setattr(own, "GAMES_IN_TEN_MINUTES", 1)
    player = member()
    first, second = finished(player), finished(player)
    assert [ask(player, each).get("code") for each in (first, second, first)] == [
        None,
        "many_reviews",
        None,
    ]


@pytest.mark.django_db
def test_the_north_seats_turns_are_seen_from_its_own_side():
    game = finished(member()).game
    first, second = own.turns_of(game, 1)[0], own.turns_of(game, 0)[0]
    assert first == ((4, 4, 4, 4, 4, 4, 0) * 2, "2")
    assert second == ((4, 4, 4, 4, 4, 4, 0, 4, 1, 5, 5, 5, 4, 0), "1")

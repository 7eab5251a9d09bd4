"""Real concurrent connections. CI runs these on PostgreSQL as well as on SQLite."""

from functools import partial

import pytest
from django.db import transaction

from bots.actions import start_bot_game
from games import actions as game_actions
from games.clock import TIME_CONTROLS
from games.models import Game, Search
from series import actions, rows
from tests.scripted import T0, at, race
from tests.series.rematches import answer, ask, finished, successor, told

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = 12


def games_of(scripted):
    return Game.objects.played_by(*scripted.player_ids).exclude(pk=scripted.id).count()


def asked():
    scripted = finished()
    ask(scripted, 0)
    return scripted


def test_both_ask_at_once():
    for _ in range(ROUNDS):
        scripted = finished()
        assert race(partial(ask, scripted, 0), partial(ask, scripted, 1)) == [None, None]
        assert (games_of(scripted), told(scripted)) == (1, ("started", None))


def test_double_click_on_ask():
    for _ in range(ROUNDS):
        scripted = finished()
        assert race(partial(ask, scripted, 0), partial(ask, scripted, 0)) == [None, None]
        assert (games_of(scripted), told(scripted)) == (0, ("asked", 0))


def test_double_click_on_accept():
    for _ in range(ROUNDS):
        scripted = asked()
        assert set(race(*[partial(answer, scripted, 1, True)] * 2)) == {None, "superseded"}
        assert (games_of(scripted), told(scripted)) == (1, ("started", None))


def test_accept_against_a_withdrawal():
    for _ in range(ROUNDS):
        scripted = asked()
        withdraw = partial(scripted.act, actions.withdraw_rematch, 0)
        codes = race(partial(answer, scripted, 1, True), withdraw)
        assert (codes, games_of(scripted), told(scripted)) in (
            ([None, "superseded"], 1, ("started", None)),
            (["no_request", None], 0, ("withdrawn", 0)),
        )


def test_accept_against_the_timeout():
    for _ in range(ROUNDS):
        scripted = asked()
        timeout = partial(actions.end_lapsed_request, game_id=scripted.id, now=at(60))
        code, _ = race(partial(answer, scripted, 1, True, 59.99), timeout)
        assert (code, games_of(scripted), told(scripted)) in (
            (None, 1, ("started", None)),
            ("no_request", 0, ("unanswered", 1)),
        )


def test_accept_against_a_search():
    for _ in range(ROUNDS):
        scripted = asked()
        search = partial(
            game_actions.begin_search,
            player_id=scripted.player_ids[0],
            time_control="5+3",
            holder="tab",
            now=T0,
        )
        codes = race(partial(answer, scripted, 1, True), search)
        assert (codes, games_of(scripted), Search.objects.count(), told(scripted)) in (
            ([None, "already_playing"], 1, 0, ("started", None)),
            (["no_request", None], 0, 1, ("elsewhere", 0)),
        )
        Search.objects.all().delete()


def test_accept_against_a_bot_game():
    for _ in range(ROUNDS):
        scripted = asked()
        player, control = scripted.game.player0, TIME_CONTROLS["5+3"]
        bot = partial(start_bot_game, player=player, level="easy", time_control=control, now=T0)
        codes = race(partial(answer, scripted, 1, True), bot)
        assert games_of(scripted) == 1
        assert (codes, bool(successor(scripted)), told(scripted)) in (
            ([None, "already_playing"], True, ("started", None)),
            (["no_request", None], False, ("elsewhere", 0)),
        )


def test_no_that_comes_just_before_a_series_is_closed_is_what_both_are_told(monkeypatch):
    scripted = asked()

    def lock_after_the_no(game_id):
        monkeypatch.undo()
        answer(scripted, 1, False)
        return rows.locked(game_id)

    monkeypatch.setattr(rows, "locked", lock_after_the_no)
    with transaction.atomic():
        actions.close_series(player_id=scripted.player_ids[0], now=T0)
    assert told(scripted) == ("declined", 1)

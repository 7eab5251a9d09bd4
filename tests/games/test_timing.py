from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games import actions, uptime
from games.actions import playing
from games.models import Game, Uptime
from games.state import game_state
from players.models import Player
from tests.tables import Table, at, refused

pytestmark = pytest.mark.django_db
GOING_ON = ("", None)
WEEK = 7 * 24 * 60 * 60


def remaining(table):
    return game_state(table.game)["clock"]["remaining_ms"]


def test_clocks_start_once_each_side_has_moved():
    table = Table.start().play("4", 20).play("1", 40)
    assert game_state(table.game)["clock"]["starts_at"] is None
    table.play("1", 60)
    assert remaining(table) == [300_000, 300_000]
    assert table.game.running_clock.starts_at == at(61.5)


def test_thinking_is_charged_after_the_allowance_and_every_sowing_earns_the_increment():
    table = Table.start().play("11").play("3", 11.5)
    assert (table.game.turn, remaining(table)) == (0, [293_000, 300_000])
    table.play("2", 12)
    assert remaining(table) == [296_000, 300_000]


def test_flag_falls_with_nobody_connected():
    table = Table.start().play("11")
    assert table.result_at(301.499) == GOING_ON
    assert table.result_at(301.5) == ("on_time", 1)
    assert remaining(table) == [0, 300_000]


def test_late_move_loses_on_time_before_any_timer_has_run():
    table = Table.start().play("11")
    with refused("game_over"):
        table.play("2", 302)
    assert (table.result, table.game.moves) == (("on_time", 1), ["1", "1"])


def test_resigning_stops_the_clock_where_it_stood():
    table = Table.start().play("11")
    table.act(actions.resign, 1, 11.5)
    assert remaining(table) == [290_000, 300_000]


@pytest.mark.parametrize(("moves", "due"), [("", 30), ("1", 31.5), ("4", 31.5)])
def test_game_is_aborted_when_a_first_move_does_not_come(moves, due):
    table = Table.start().play(moves)
    assert table.result_at(due - 0.001) == GOING_ON
    assert table.result_at(due) == ("aborted", None)


def test_unclocked_game_survives_absence_and_expires_after_a_week():
    table = Table.start(clock=None).play("11", 3600)
    table.set_online(0, False, 3700)
    assert table.result_at(3600 + WEEK) == GOING_ON
    assert table.result_at(3602 + WEEK) == ("expired", None)


def test_a_minute_offline_on_ones_own_turn_is_leaving():
    table = Table.start().play("11")
    table.set_online(0, False, 20)
    state = game_state(table.game)
    assert (state["seats"][0]["offline"], state["deadline"]["kind"]) == (True, "absence")
    assert table.result_at(79.9) == GOING_ON
    assert table.result_at(80) == ("left", 1)


def test_absence_does_not_count_during_the_opponents_long_think():
    table = Table.start().play("11")
    table.set_online(1, False, 10)
    assert table.result_at(200) == GOING_ON
    table.play("2", 200)
    assert table.result_at(259.9) == GOING_ON
    assert table.result_at(260) == ("left", 0)


def test_coming_back_ends_the_countdown():
    table = Table.start().play("11")
    table.set_online(0, False, 20)
    table.set_online(0, True, 79)
    assert table.result_at(200) == GOING_ON


def test_absence_counts_only_while_the_opponent_is_there_to_watch():
    table = Table.start().play("11")
    table.set_online(1, False, 10)
    table.set_online(0, False, 20)
    assert table.result_at(100) == GOING_ON
    table.set_online(1, True, 100)
    assert table.result_at(159) == GOING_ON
    assert table.result_at(160) == ("left", 1)


def test_flag_that_falls_before_the_countdown_ends_is_a_loss_on_time():
    table = Table.start().play("11")
    table.set_online(0, False, 290)
    assert table.result_at(400) == ("on_time", 1)


def test_outage_is_charged_to_nobody():
    running, unstarted = Table.start().play("11"), Table.start()
    actions.stamp_uptime(now=at(10))
    assert actions.stamp_uptime(now=at(1010)) == at(1010)
    assert unstarted.result_at(1029) == GOING_ON
    running.play("2", 1011.5)
    assert remaining(running) == [293_000, 300_000]


def test_absence_countdown_starts_again_after_an_outage():
    table = Table.start().play("11")
    table.set_online(0, False, 20)
    actions.stamp_uptime(now=at(79))
    actions.stamp_uptime(now=at(100))
    assert table.result_at(159) == GOING_ON
    assert table.result_at(160) == ("left", 1)


def test_regular_stamps_move_no_deadline():
    table = Table.start()
    for second in range(30):
        actions.stamp_uptime(now=at(second))
    assert table.result_at(30) == ("aborted", None)


def test_first_action_after_a_sleep_settles_the_outage_itself():
    table = Table.start().play("11")
    asleep = timezone.now() - timedelta(hours=1)
    Uptime.objects.create(pk=1, stamped_at=asleep, up_since=asleep)
    Game.objects.update(turn_starts_at=asleep, deadline_at=asleep + timedelta(minutes=5))
    actions.play_move(
        game_id=table.id, player_id=table.player_ids[0], ply=2, move="2", now=uptime.now()
    )
    assert remaining(table) == [303_000, 300_000]


def test_outage_costs_the_same_queries_however_many_games_run(django_assert_max_num_queries):
    tables = [Table.start().play("11") for _ in range(20)]
    actions.stamp_uptime(now=at(10))
    with django_assert_max_num_queries(8):
        actions.stamp_uptime(now=at(110))
    assert {table.game.deadline_at for table in tables} == {at(401.5)}


@pytest.mark.services
def test_postgresql_drops_a_connection_that_sits_on_its_locks():
    with connection.cursor() as cursor:
        cursor.execute("SHOW idle_in_transaction_session_timeout")
        assert cursor.fetchone() == ("10s",)


def test_restart_allows_for_the_crowd_that_must_connect_again():
    table = Table.start().play("11")
    Player.objects.bulk_create(Player(username=f"g:{n}", online=True) for n in range(998))
    actions.stamp_uptime(now=at(10))
    assert actions.stamp_uptime(now=at(110), restarted=True) == at(118)
    assert table.game.deadline_at == at(409.5)
    assert actions.stamp_uptime(now=at(111), restarted=True) == at(118)
    assert table.game.deadline_at == at(409.5)


def test_setting_the_system_clock_back_moves_the_games_and_leaves_outages_free(monkeypatch):
    table = Table.start().play("11")
    monkeypatch.setattr(timezone, "now", lambda: at(-3600))
    actions.stamp_uptime(now=at(10))
    assert actions.stamp_uptime(now=at(10 - 3600)) == at(10 - 3600)
    actions.stamp_uptime(now=at(110 - 3600))
    assert table.game.deadline_at == at(401.5 - 3600)


def test_stamp_from_a_process_that_was_stalled_moves_nothing(monkeypatch):
    table = Table.start().play("11")
    monkeypatch.setattr(timezone, "now", lambda: at(100))
    actions.stamp_uptime(now=at(100))
    actions.stamp_uptime(now=at(10))
    assert table.game.deadline_at == at(301.5)


def test_flag_does_not_wait_for_a_backlog_of_expired_games():
    week = 7 * 24 * 3600
    for _ in range(11):
        Table.challenge(when=-week)
    table = Table.start().play("11")
    assert actions.enforce_deadlines(now=at(302))
    assert table.result == ("on_time", 1)
    assert not actions.enforce_deadlines(now=at(302))
    assert not Game.objects.waiting().exists()


@pytest.mark.parametrize(("first_stamp", "extra_ms"), [(True, 16), (False, 0)])
def test_only_a_process_that_has_just_started_allows_for_reconnecting(
    first_stamp, extra_ms, monkeypatch
):
    Table.start()
    asleep = timezone.now() - timedelta(hours=1)
    Uptime.objects.create(pk=1, stamped_at=asleep, up_since=asleep)
    monkeypatch.setattr(uptime, "_stamped_at", None if first_stamp else asleep)
    now = uptime.now()
    assert uptime.up_since() - now == timedelta(milliseconds=extra_ms)


@pytest.mark.parametrize("kind", ["lobby", "challenge"])
def test_move_that_waited_out_an_outage_does_not_charge_it_to_the_opponent(kind, monkeypatch):
    table = Table.start(kind=kind).play("11")
    actions.stamp_uptime(now=at(11.5))
    monkeypatch.setattr(timezone, "now", lambda: at(11.5))
    borrow = playing.borrow_game

    def borrow_after_another_thread_has_stamped(game_id):
        monkeypatch.setattr(timezone, "now", lambda: at(111.5))
        actions.stamp_uptime(now=at(111.5))
        return borrow(game_id)

    monkeypatch.setattr(playing, "borrow_game", borrow_after_another_thread_has_stamped)
    table.play("3", 11.5)
    assert remaining(table) == [293_000, 300_000]
    assert table.game.running_clock.starts_at == at(113)


@pytest.mark.parametrize("given_back", [True, False])
def test_start_that_waited_out_an_outage_leaves_the_whole_wait_for_a_first_move(
    given_back, monkeypatch
):
    actions.stamp_uptime(now=at(0))
    monkeypatch.setattr(timezone, "now", lambda: at(100))
    if given_back:
        actions.stamp_uptime(now=at(100))
    assert Table.start().game.deadline_at == at(130)


def test_move_that_waited_out_a_restart_is_not_dated_in_the_future(monkeypatch):
    table = Table.start()
    Player.objects.update(online=True)
    actions.stamp_uptime(now=at(0))
    monkeypatch.setattr(timezone, "now", lambda: at(100))
    assert actions.stamp_uptime(now=at(100), restarted=True) > at(100)
    assert table.play("1").game.moved_at == at(100)

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games import actions, move_sql, uptime
from games.models import Game, Uptime
from games.state import game_state
from players.actions import create_guest
from players.models import Player
from tests.scripted import T0, ScriptedGame, at, refused

pytestmark = pytest.mark.django_db
GOING_ON = ("", None)
WEEK = 7 * 24 * 60 * 60


def remaining(scripted):
    return game_state(scripted.game)["clock"]["remaining_ms"]


def test_clocks_start_once_each_side_has_moved():
    scripted = ScriptedGame.start().play("4", 20).play("1", 40)
    assert game_state(scripted.game)["clock"]["starts_at"] is None
    scripted.play("1", 60)
    assert remaining(scripted) == [300_000, 300_000]
    assert scripted.game.running_clock.starts_at == at(61.5)


def test_thinking_is_charged_after_the_allowance_and_every_sowing_earns_the_increment():
    scripted = ScriptedGame.start().play("11").play("3", 11.5)
    assert (scripted.game.turn, remaining(scripted)) == (0, [293_000, 300_000])
    scripted.play("2", 12)
    assert remaining(scripted) == [296_000, 300_000]


def test_flag_falls_with_nobody_connected():
    scripted = ScriptedGame.start().play("11")
    assert scripted.result_at(301.499) == GOING_ON
    assert scripted.result_at(301.5) == ("on_time", 1)
    assert remaining(scripted) == [0, 300_000]


def test_late_move_loses_on_time_before_any_timer_has_run():
    scripted = ScriptedGame.start().play("11")
    with refused("game_over"):
        scripted.play("2", 302)
    assert (scripted.result, scripted.game.moves) == (("on_time", 1), ["1", "1"])


def test_resigning_stops_the_clock_where_it_stood():
    scripted = ScriptedGame.start().play("11")
    scripted.act(actions.resign, 1, 11.5)
    assert remaining(scripted) == [290_000, 300_000]


@pytest.mark.parametrize(("moves", "due"), [("", 30), ("1", 31.5), ("4", 31.5)])
def test_game_is_aborted_when_a_first_move_does_not_come(moves, due):
    scripted = ScriptedGame.start().play(moves)
    assert scripted.result_at(due - 0.001) == GOING_ON
    assert scripted.result_at(due) == ("aborted", None)


def test_unclocked_game_survives_absence_and_expires_after_a_week():
    scripted = ScriptedGame.start(clock=None).play("11", 3600)
    scripted.set_online(0, False, 3700)
    assert scripted.result_at(3600 + WEEK) == GOING_ON
    assert scripted.result_at(3602 + WEEK) == ("expired", None)


def test_a_minute_offline_on_ones_own_turn_is_leaving():
    scripted = ScriptedGame.start().play("11")
    scripted.set_online(0, False, 20)
    state = game_state(scripted.game)
    assert (state["seats"][0]["offline"], state["deadline"]["kind"]) == (True, "absence")
    assert scripted.result_at(79.9) == GOING_ON
    assert scripted.result_at(80) == ("left", 1)


def test_a_lost_connection_is_told_apart_from_pressing_leave():
    cut_off, walked_out = ScriptedGame.start().play("11"), ScriptedGame.start()
    cut_off.set_online(0, False, 20)
    walked_out.act(actions.leave, 0)
    assert cut_off.result_at(80) == walked_out.result == ("left", 1)
    assert [
        (scripted.game.reason, scripted.game.ending_label) for scripted in (cut_off, walked_out)
    ] == [
        ("disconnected", "Offline too long"),
        ("", "Left the game"),
    ]


def test_absence_does_not_count_during_the_opponents_long_think():
    scripted = ScriptedGame.start().play("11")
    scripted.set_online(1, False, 10)
    assert scripted.result_at(200) == GOING_ON
    scripted.play("2", 200)
    assert scripted.result_at(259.9) == GOING_ON
    assert scripted.result_at(260) == ("left", 0)


def test_coming_back_ends_the_countdown():
    scripted = ScriptedGame.start().play("11")
    scripted.set_online(0, False, 20)
    scripted.set_online(0, True, 79)
    assert scripted.result_at(200) == GOING_ON


def test_absence_counts_only_while_the_opponent_is_there_to_watch():
    scripted = ScriptedGame.start().play("11")
    scripted.set_online(1, False, 10)
    scripted.set_online(0, False, 20)
    assert scripted.result_at(100) == GOING_ON
    scripted.set_online(1, True, 100)
    assert scripted.result_at(159) == GOING_ON
    assert scripted.result_at(160) == ("left", 1)


def test_flag_that_falls_before_the_countdown_ends_is_a_loss_on_time():
    scripted = ScriptedGame.start().play("11")
    scripted.set_online(0, False, 290)
    assert scripted.result_at(400) == ("on_time", 1)


def test_outage_is_charged_to_nobody():
    running, unstarted = ScriptedGame.start().play("11"), ScriptedGame.start()
    actions.stamp_uptime(now=at(10))
    assert actions.stamp_uptime(now=at(1010)) == at(1010)
    assert unstarted.result_at(1029) == GOING_ON
    running.play("2", 1011.5)
    assert remaining(running) == [293_000, 300_000]


def test_absence_countdown_starts_again_after_an_outage():
    scripted = ScriptedGame.start().play("11")
    scripted.set_online(0, False, 20)
    actions.stamp_uptime(now=at(79))
    actions.stamp_uptime(now=at(100))
    assert scripted.result_at(159) == GOING_ON
    assert scripted.result_at(160) == ("left", 1)


def test_regular_stamps_move_no_deadline():
    scripted = ScriptedGame.start()
    for second in range(30):
        actions.stamp_uptime(now=at(second))
    assert scripted.result_at(30) == ("aborted", None)


def test_first_action_after_a_sleep_settles_the_outage_itself():
    scripted = ScriptedGame.start().play("11")
    asleep = timezone.now() - timedelta(hours=1)
    Uptime.objects.create(pk=1, stamped_at=asleep, up_since=asleep)
    Game.objects.update(turn_starts_at=asleep, deadline_at=asleep + timedelta(minutes=5))
    actions.play_move(
        game_id=scripted.id, player_id=scripted.player_ids[0], ply=2, move="2", now=uptime.now()
    )
    assert remaining(scripted) == [303_000, 300_000]


def test_outage_costs_the_same_queries_however_many_games_run(django_assert_max_num_queries):
    several = [ScriptedGame.start().play("11") for _ in range(20)]
    actions.stamp_uptime(now=at(10))
    with django_assert_max_num_queries(8):
        actions.stamp_uptime(now=at(110))
    assert {scripted.game.deadline_at for scripted in several} == {at(401.5)}


@pytest.mark.services
def test_postgresql_drops_a_connection_that_sits_on_its_locks():
    with connection.cursor() as cursor:
        cursor.execute("SHOW idle_in_transaction_session_timeout")
        assert cursor.fetchone() == ("10s",)


def test_restart_allows_for_the_crowd_that_must_connect_again():
    scripted = ScriptedGame.start().play("11")
    Player.objects.bulk_create(Player(username=f"g:{n}", online=True) for n in range(998))
    actions.stamp_uptime(now=at(10))
    assert actions.stamp_uptime(now=at(110), restarted=True) == at(118)
    assert scripted.game.deadline_at == at(409.5)
    assert actions.stamp_uptime(now=at(111), restarted=True) == at(118)
    assert scripted.game.deadline_at == at(409.5)


def test_setting_the_system_clock_back_moves_the_games_and_leaves_outages_free(monkeypatch):
    scripted = ScriptedGame.start().play("11")
    monkeypatch.setattr(timezone, "now", lambda: at(-3600))
    actions.stamp_uptime(now=at(10))
    assert actions.stamp_uptime(now=at(10 - 3600)) == at(10 - 3600)
    actions.stamp_uptime(now=at(110 - 3600))
    assert scripted.game.deadline_at == at(401.5 - 3600)


def test_stamp_from_a_process_that_was_stalled_moves_nothing(monkeypatch):
    scripted = ScriptedGame.start().play("11")
    monkeypatch.setattr(timezone, "now", lambda: at(100))
    actions.stamp_uptime(now=at(100))
    actions.stamp_uptime(now=at(10))
    assert scripted.game.deadline_at == at(301.5)


def test_flag_does_not_wait_for_a_backlog_of_expired_games():
    week = 7 * 24 * 3600
    for _ in range(11):
        ScriptedGame.challenge(when=-week)
    scripted = ScriptedGame.start().play("11")
    assert actions.enforce_deadlines(now=at(302))
    assert scripted.result == ("on_time", 1)
    assert not actions.enforce_deadlines(now=at(302))
    assert not Game.objects.waiting().exists()


@pytest.mark.parametrize(("first_stamp", "extra_ms"), [(True, 16), (False, 0)])
def test_only_a_process_that_has_just_started_allows_for_reconnecting(
    first_stamp, extra_ms, monkeypatch
):
    ScriptedGame.start()
    asleep = timezone.now() - timedelta(hours=1)
    Uptime.objects.create(pk=1, stamped_at=asleep, up_since=asleep)
    monkeypatch.setattr(uptime, "_stamped_at", None if first_stamp else asleep)
    now = uptime.now()
    assert uptime.up_since() - now == timedelta(milliseconds=extra_ms)


@pytest.mark.parametrize("kind", ["lobby", "challenge"])
def test_move_that_waited_out_an_outage_does_not_charge_it_to_the_opponent(kind, monkeypatch):
    scripted = ScriptedGame.start(kind=kind).play("11")
    actions.stamp_uptime(now=at(11.5))
    monkeypatch.setattr(timezone, "now", lambda: at(11.5))
    read = move_sql.read_locked

    def read_after_another_thread_has_stamped(game_id):
        monkeypatch.setattr(timezone, "now", lambda: at(111.5))
        actions.stamp_uptime(now=at(111.5))
        return read(game_id)

    monkeypatch.setattr(move_sql, "read_locked", read_after_another_thread_has_stamped)
    scripted.play("3", 11.5)
    assert remaining(scripted) == [293_000, 300_000]
    assert scripted.game.running_clock.starts_at == at(113)


@pytest.mark.parametrize("given_back", [True, False])
def test_start_that_waited_out_an_outage_leaves_the_whole_wait_for_a_first_move(
    given_back, monkeypatch
):
    actions.stamp_uptime(now=at(0))
    monkeypatch.setattr(timezone, "now", lambda: at(100))
    if given_back:
        actions.stamp_uptime(now=at(100))
    assert ScriptedGame.start().game.deadline_at == at(130)


def test_move_that_waited_out_a_restart_is_not_dated_in_the_future(monkeypatch):
    scripted = ScriptedGame.start()
    Player.objects.update(online=True)
    actions.stamp_uptime(now=at(0))
    monkeypatch.setattr(timezone, "now", lambda: at(100))
    assert actions.stamp_uptime(now=at(100), restarted=True) > at(100)
    assert scripted.play("1").game.moved_at == at(100)


def test_outage_is_not_charged_to_games_at_leisure_challenges_or_invitations():
    day = 24 * 60 * 60
    host = create_guest()
    waiting = [
        ScriptedGame.challenge(),
        ScriptedGame(actions.invite_friend(host=host, time_control=None, now=T0)),
    ]
    begun = [ScriptedGame.challenge().accept(), ScriptedGame.start(clock=None)]
    actions.stamp_uptime(now=at(10))
    actions.stamp_uptime(now=at(10 + 8 * day))
    for several, due in ((waiting, 9 * day), (begun, 15 * day)):
        for scripted in several:
            # As a new name does: it stores the game again, and works the deadline out afresh.
            actions.refresh_games_of(player_id=scripted.player_ids[0], now=at(due - 2))
            assert scripted.result_at(due - 1) == GOING_ON
            assert game_state(scripted.game)["deadline"]["at"] == at(due).timestamp() * 1000
        assert {scripted.result_at(due) for scripted in several} == {("expired", None)}


def test_deadline_that_fails_holds_up_no_other_and_is_tried_again(caplog):
    healthy = ScriptedGame.start()
    broken = [ScriptedGame.start(rules="ttt.1").play("1") for _ in range(11)]
    damaged = Game.objects.exclude(pk=healthy.id)
    damaged.update(rules_key="gone.1")
    while actions.enforce_deadlines(now=at(40)):
        pass
    assert healthy.result_at(41) == ("aborted", None)
    assert len(caplog.records) == len(broken)
    damaged.update(rules_key="ttt.1")
    actions.enforce_deadlines(now=at(100))
    assert {scripted.result_at(100) for scripted in broken} == {("aborted", None)}


def test_game_that_cannot_be_stored_does_not_keep_an_outage_from_being_given_back():
    healthy, broken = ScriptedGame.start().play("11"), ScriptedGame.start().play("11")
    broken.set_online(0, False, 5)
    Game.objects.filter(pk=broken.id).update(rules_key="gone.1")
    actions.stamp_uptime(now=at(10))
    actions.stamp_uptime(now=at(110))
    assert healthy.game.deadline_at == at(401.5)


@pytest.mark.parametrize("stamps", [(), (5000,), (4000, 5000)])
def test_action_keeps_a_past_time_that_no_outage_followed(stamps, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: at(5000))
    for stamp in stamps:
        Uptime.objects.get_or_create(
            pk=1, defaults={"stamped_at": at(stamp), "up_since": at(stamp)}
        )
        actions.stamp_uptime(now=at(stamp))
    game = ScriptedGame.start().play("1", 5).game
    assert (game.started_at, game.moved_at) == (at(0), at(5))


def test_time_stands_still_for_the_mesh_gateway_while_the_site_is_down(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: at(1))
    assert uptime.site_time() == at(1)
    actions.stamp_uptime(now=at(0))
    assert uptime.site_time() == at(1)
    monkeypatch.setattr(timezone, "now", lambda: at(WEEK))
    assert uptime.site_time() == at(0)

import pytest
from django.core.cache import cache

from bots.actions import start_bot_game
from games import actions as game_actions
from games.models import Game
from players.actions import create_guest
from series import actions, requests
from tests.series.rematches import answer, ask, finished, rematch, successor, told
from tests.tables import T0, Table, at, refused

pytestmark = pytest.mark.django_db


def test_request_waits_for_the_opponent_and_asking_twice_does_not_extend_it():
    table = finished()
    assert told(table) == ("unasked", None)
    ask(table, 1, 5)
    ask(table, 1, 30)
    assert (told(table), successor(table)) == (("asked", 1), None)
    assert requests.find(table.id).deadline_at == at(65)


@pytest.mark.parametrize("yes", [lambda table: ask(table, 1), lambda table: answer(table, 1, True)])
def test_two_yeses_start_one_game(yes):
    table = finished()
    ask(table, 0)
    yes(table)
    assert (told(table), successor(table).game.status) == (("started", None), "active")


def test_no_ends_the_series():
    table = finished()
    ask(table, 0)
    answer(table, 1, False)
    for seat in (0, 1):
        with refused("series_over"):
            ask(table, seat)
    assert told(table) == ("declined", 1)


@pytest.mark.parametrize("asker", [0, 1])
def test_either_can_ask_again_after_a_withdrawal(asker):
    table = finished()
    ask(table, 0)
    table.act(actions.withdraw_rematch, 0)
    assert told(table) == ("withdrawn", 0)
    ask(table, asker)
    assert told(table) == ("asked", asker)


@pytest.mark.parametrize("asker", [0, 1])
def test_request_is_unanswered_after_sixty_seconds_and_can_be_made_again(asker):
    table = finished()
    ask(table, 0)
    actions.end_lapsed_request(game_id=table.id, now=at(59.9))
    assert told(table) == ("asked", 0)
    actions.end_lapsed_request(game_id=table.id, now=at(60))
    assert told(table) == ("unanswered", 1)
    ask(table, asker, 61)
    assert told(table) == ("asked", asker)


def test_late_yes_starts_nothing_even_if_no_timer_ran():
    table = finished()
    ask(table, 0)
    with refused("no_request"):
        answer(table, 1, True, 60)
    assert (told(table), successor(table)) == (("unanswered", 1), None)


def test_only_the_opponent_answers_and_only_the_asker_withdraws():
    table = finished()
    ask(table, 0)
    with refused("no_request"):
        answer(table, 0, True)
    with refused("no_request"):
        table.act(actions.withdraw_rematch, 1)
    assert told(table) == ("asked", 0)


MOVING_ON = {
    "search": lambda player: game_actions.begin_search(
        player_id=player.pk, time_control="3+2", holder="tab", now=T0
    ),
    "invitation": lambda player: game_actions.invite_friend(host=player, time_control=None, now=T0),
    "bot": lambda player: start_bot_game(player=player, level="easy", time_control=None, now=T0),
}


@pytest.mark.parametrize("asked", [True, False])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("way", MOVING_ON)
def test_either_player_moving_on_ends_the_request_and_the_series(way, seat, asked):
    table = finished()
    if asked:
        ask(table, 0)
    MOVING_ON[way](table.game.players[seat])
    assert told(table) == ("elsewhere", seat)
    with refused("series_over"):
        ask(table, 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_going_offline_ends_the_request_but_not_the_series(seat):
    table = finished()
    ask(table, 0)
    table.set_online(seat, False, 20)
    assert told(table) == ("gone", seat)
    table.set_online(seat, True, 30)
    assert rematch(table, 31)


def test_asking_someone_who_is_offline_says_so_at_once():
    table = finished()
    table.set_online(1, False, 20)
    ask(table, 0, 30)
    assert told(table) == ("gone", 1)


def test_ten_minutes_limit_asking_but_not_a_request_already_made():
    late, just_in_time = finished(), finished()
    with refused("too_late"):
        ask(late, 0, 600)
    assert told(late) == ("unasked", None)
    ask(just_in_time, 0, 599)
    answer(just_in_time, 1, True, 658)
    assert successor(just_in_time)


def test_leaving_ends_the_series_and_resigning_does_not():
    table = Table.start()
    table.act(game_actions.leave, 0)
    for seat in (0, 1):
        with refused("series_over"):
            ask(table, seat)
    assert rematch(finished())


def test_spectator_unfinished_and_superseded_requests_are_refused_and_change_nothing():
    table = finished()
    with refused("not_a_player"):
        actions.ask_rematch(game_id=table.id, player_id=create_guest().pk, now=T0)
    with refused("unknown_game"):
        actions.ask_rematch(game_id="\0", player_id=table.player_ids[0], now=T0)
    assert told(table) == ("unasked", None)
    second = rematch(table)
    with refused("not_finished"):
        ask(second, 0)
    second.act(game_actions.resign, 0)
    with refused("superseded"):
        ask(table, 0)
    assert (told(second), Game.objects.count()) == (("unasked", None), 2)


def test_pestering_is_limited_but_the_other_can_still_ask_and_be_accepted():
    table = finished()
    for _ in range(5):
        ask(table, 0)
        table.act(actions.withdraw_rematch, 0)
    with refused("asking_too_often"):
        ask(table, 0)
    assert told(table) == ("withdrawn", 0)
    ask(table, 1)
    ask(table, 0)
    assert successor(table)


@pytest.mark.parametrize("held", [None, (at(60), "dead-boot-id")])
def test_request_is_dropped_with_its_cache_or_its_process_and_can_be_made_again(held):
    table = finished()
    ask(table, 0)
    cache.set(f"rematch.1:{table.id}", held)
    with refused("no_request"):
        answer(table, 1, True)
    assert told(table) == ("restarted", None)
    assert rematch(table)

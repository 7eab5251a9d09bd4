import pytest
from django.core.cache import cache

from bots.actions import start_bot_game
from games import actions as game_actions
from games.models import Game
from players.actions import create_guest
from series import actions, requests
from series.feeds import rematch_states
from tests.scripted import T0, ScriptedGame, at, refused
from tests.series.rematches import answer, ask, finished, rematch, successor, told

pytestmark = pytest.mark.django_db


def test_request_waits_for_the_opponent_and_asking_twice_does_not_extend_it():
    scripted = finished()
    assert told(scripted) == ("unasked", None)
    ask(scripted, 1, 5)
    ask(scripted, 1, 30)
    assert (told(scripted), successor(scripted)) == (("asked", 1), None)
    assert requests.find(scripted.id).deadline_at == at(65)


@pytest.mark.parametrize(
    "yes", [lambda scripted: ask(scripted, 1), lambda scripted: answer(scripted, 1, True)]
)
def test_two_yeses_start_one_game(yes):
    scripted = finished()
    ask(scripted, 0)
    yes(scripted)
    assert (told(scripted), successor(scripted).game.status) == (("started", None), "active")


def test_no_ends_the_series():
    scripted = finished()
    ask(scripted, 0)
    answer(scripted, 1, False)
    for seat in (0, 1):
        with refused("series_over"):
            ask(scripted, seat)
    assert told(scripted) == ("declined", 1)


@pytest.mark.parametrize("asker", [0, 1])
def test_either_can_ask_again_after_a_withdrawal(asker):
    scripted = finished()
    ask(scripted, 0)
    scripted.act(actions.withdraw_rematch, 0)
    assert told(scripted) == ("withdrawn", 0)
    ask(scripted, asker)
    assert told(scripted) == ("asked", asker)


@pytest.mark.parametrize("asker", [0, 1])
def test_request_is_unanswered_after_sixty_seconds_and_can_be_made_again(asker):
    scripted = finished()
    ask(scripted, 0)
    actions.end_lapsed_request(game_id=scripted.id, now=at(59.9))
    assert told(scripted) == ("asked", 0)
    actions.end_lapsed_request(game_id=scripted.id, now=at(60))
    assert told(scripted) == ("unanswered", 1)
    ask(scripted, asker, 61)
    assert told(scripted) == ("asked", asker)


def test_late_yes_starts_nothing_even_if_no_timer_ran():
    scripted = finished()
    ask(scripted, 0)
    with refused("no_request"):
        answer(scripted, 1, True, 60)
    assert (told(scripted), successor(scripted)) == (("unanswered", 1), None)


def test_only_the_opponent_answers_and_only_the_asker_withdraws():
    scripted = finished()
    ask(scripted, 0)
    with refused("no_request"):
        answer(scripted, 0, True)
    with refused("no_request"):
        scripted.act(actions.withdraw_rematch, 1)
    assert told(scripted) == ("asked", 0)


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
    scripted = finished()
    if asked:
        ask(scripted, 0)
    MOVING_ON[way](scripted.game.players[seat])
    assert told(scripted) == ("elsewhere", seat)
    with refused("series_over"):
        ask(scripted, 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_going_offline_ends_the_request_but_not_the_series(seat):
    scripted = finished()
    ask(scripted, 0)
    scripted.set_online(seat, False, 20)
    assert told(scripted) == ("gone", seat)
    scripted.set_online(seat, True, 30)
    assert rematch(scripted, 31)


def test_whoever_was_gone_is_said_to_be_back_on_their_return():
    scripted = finished()
    ask(scripted, 0)
    asker = str(scripted.player_ids[0])
    for online, when in ((False, 20), (True, 30), (False, 50)):
        scripted.set_online(1, online, when)
        (state,) = rematch_states([asker], at(when))[asker]["rematches"]
        assert (state["state"], state["back"]) == ("gone", online)


def test_asking_someone_who_is_offline_says_so_at_once():
    scripted = finished()
    scripted.set_online(1, False, 20)
    ask(scripted, 0, 30)
    assert told(scripted) == ("gone", 1)


def test_ten_minutes_limit_asking_but_not_a_request_already_made():
    late, just_in_time = finished(), finished()
    with refused("too_late"):
        ask(late, 0, 600)
    assert told(late) == ("unasked", None)
    ask(just_in_time, 0, 599)
    answer(just_in_time, 1, True, 658)
    assert successor(just_in_time)


def test_leaving_ends_the_series_and_resigning_does_not():
    scripted = ScriptedGame.start()
    scripted.act(game_actions.leave, 0)
    for seat in (0, 1):
        with refused("series_over"):
            ask(scripted, seat)
    assert rematch(finished())


def test_spectator_unfinished_and_superseded_requests_are_refused_and_change_nothing():
    scripted = finished()
    with refused("not_a_player"):
        actions.ask_rematch(game_id=scripted.id, player_id=create_guest().pk, now=T0)
    with refused("unknown_game"):
        actions.ask_rematch(game_id="\0", player_id=scripted.player_ids[0], now=T0)
    assert told(scripted) == ("unasked", None)
    second = rematch(scripted)
    with refused("not_finished"):
        ask(second, 0)
    second.act(game_actions.resign, 0)
    with refused("superseded"):
        ask(scripted, 0)
    assert (told(second), Game.objects.count()) == (("unasked", None), 2)


def test_pestering_is_limited_but_the_other_can_still_ask_and_be_accepted():
    scripted = finished()
    for _ in range(5):
        ask(scripted, 0)
        scripted.act(actions.withdraw_rematch, 0)
    with refused("asking_too_often"):
        ask(scripted, 0)
    assert told(scripted) == ("withdrawn", 0)
    ask(scripted, 1)
    ask(scripted, 0)
    assert successor(scripted)


@pytest.mark.parametrize("held", [None, (at(60), "dead-boot-id")])
def test_request_is_dropped_with_its_cache_or_its_process_and_can_be_made_again(held):
    scripted = finished()
    ask(scripted, 0)
    cache.set(f"rematch.1:{scripted.id}", held)
    with refused("no_request"):
        answer(scripted, 1, True)
    assert told(scripted) == ("restarted", None)
    assert rematch(scripted)


def test_players_rematches_are_read_in_one_query(django_assert_num_queries):
    first = finished()
    rematch(first).act(game_actions.resign, 0)
    with django_assert_num_queries(1):
        states = rematch_states([str(pk) for pk in first.player_ids], at(0))
    assert [len(state["rematches"]) for state in states.values()] == [2, 2]

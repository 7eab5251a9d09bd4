import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions
from games.clock import TIME_CONTROLS
from games.models import Game, Search
from players.actions import create_guest
from tests.scripted import T0, ScriptedGame, at, race, refused
from tests.series.rematches import ask, told

pytestmark = pytest.mark.django_db
CLOCK = TIME_CONTROLS["5+3"]


def search(player, when=0, clock="5+3", holder="tab"):
    actions.begin_search(player_id=player.pk, time_control=clock, holder=holder, now=at(when))


def start(first, second, control=CLOCK):
    return actions.start_game(players=(first, second), kind="lobby", time_control=control, now=T0)


def accept(game, player, when=0):
    return actions.accept_invitation(game_id=game.id, player_id=player.pk, now=at(when))


def test_searches_pair_by_clock_and_never_with_oneself():
    first, other_clock, second = create_guest(), create_guest(), create_guest()
    search(first)
    search(first, holder="second tab")
    search(other_clock, clock="3+2")
    assert not Game.objects.exists()
    search(second, 1)
    game = Game.objects.get()
    assert (game.player_ids, game.time_control) == ([first.pk, second.pk], CLOCK)
    assert Search.objects.get().player == other_clock


def test_player_who_stopped_answering_is_not_paired_until_they_answer_again():
    sleeper, newcomer = create_guest(), create_guest()
    search(sleeper)
    search(newcomer, 6)
    assert not Game.objects.exists()
    assert actions.renew_search(player_id=sleeper.pk, holder="tab", now=at(7))
    assert Game.objects.count() == 1


def test_closing_an_old_tab_leaves_the_new_tabs_search():
    player = create_guest()
    search(player, holder="old")
    search(player, holder="new")
    actions.end_search(player_id=player.pk, holder="old")
    assert not actions.renew_search(player_id=player.pk, holder="old", now=T0)
    assert actions.renew_search(player_id=player.pk, holder="new", now=T0)


def test_a_player_has_one_clocked_game_and_any_number_without():
    player = create_guest()
    start(player, create_guest(), None)
    start(player, create_guest())
    start(player, create_guest(), None)
    with refused("already_playing"):
        start(create_guest(), player)
    with refused("already_playing"):
        search(player)


def test_starter_is_drawn_by_lot():
    players = create_guest(), create_guest()
    assert {start(*players, None).starter for _ in range(40)} == {0, 1}


def test_starter_of_a_friends_game_is_drawn_when_the_link_is_opened():
    host, friend = create_guest(), create_guest()
    links = [actions.invite_friend(host=host, time_control=None, now=T0) for _ in range(30)]
    assert {link.starter for link in links} == {0}
    assert {accept(link, friend).starter for link in links} == {0, 1}


def test_friends_link_seats_one_friend_and_allows_two_minutes_for_the_first_move():
    host, friend = create_guest(), create_guest()
    game = actions.invite_friend(host=host, time_control=CLOCK, now=T0)
    assert accept(game, host).status == "waiting"
    scripted = ScriptedGame(accept(game, friend, 600))
    assert accept(game, friend, 601).player1 == friend
    with refused("seat_taken"):
        accept(game, create_guest(), 601)
    with refused("seat_taken"):
        scripted.act(actions.cancel_invitation, 0)
    assert scripted.result_at(719) == ("", None)
    assert scripted.result_at(720) == ("aborted", None)


def test_invitation_waits_while_its_host_plays_elsewhere():
    host = create_guest()
    game = actions.invite_friend(host=host, time_control=CLOCK, now=T0)
    start(host, create_guest())
    with refused("host_busy"):
        accept(game, create_guest())


def test_invitation_ends_by_its_host_or_after_a_day():
    host, friend = create_guest(), create_guest()
    cancelled, forgotten = (
        actions.invite_friend(host=host, time_control=None, now=T0) for _ in range(2)
    )
    with refused("not_a_player"):
        actions.cancel_invitation(game_id=cancelled.id, player_id=friend.pk, now=T0)
    actions.cancel_invitation(game_id=cancelled.id, player_id=host.pk, now=T0)
    for game, when in ((cancelled, 0), (forgotten, 86_400)):
        with refused("invitation_closed"):
            accept(game, friend, when)
    assert ScriptedGame(forgotten).result_at(86_400) == ("expired", None)


@pytest.mark.django_db(transaction=True)
def test_crowd_that_searches_at_once_is_paired_off_exactly():
    players = [create_guest() for _ in range(8)]
    assert race(*(partial(search, player) for player in players)) == [None] * 8
    seated = [pk for game in Game.objects.all() for pk in game.player_ids]
    assert sorted(seated) == [player.pk for player in players]


@pytest.mark.django_db(transaction=True)
def test_two_friends_at_once_take_one_seat():
    for _ in range(10):
        game = actions.invite_friend(host=create_guest(), time_control=CLOCK, now=T0)
        codes = race(partial(accept, game, create_guest()), partial(accept, game, create_guest()))
        assert set(codes) == {None, "seat_taken"}


@pytest.mark.django_db(transaction=True)
def test_two_clocked_games_at_once_give_one():
    for _ in range(10):
        player = create_guest()
        codes = race(partial(start, player, create_guest()), partial(start, create_guest(), player))
        assert set(codes) == {None, "already_playing"}


def test_link_without_a_clock_takes_its_host_away_from_nothing():
    scripted = ScriptedGame.start()
    host = scripted.game.player0
    links = [actions.invite_friend(host=host, time_control=None, now=at(-3600)) for _ in range(2)]
    scripted.act(actions.resign, 1)
    ask(scripted, 0)
    accept(links[0], create_guest())
    assert told(scripted)[0] == "asked"
    search(host)
    accept(links[1], create_guest())
    assert Search.objects.get().player == host


@pytest.mark.services
def test_game_that_is_left_and_the_invitation_are_locked_in_order_of_id():
    for _ in range(8):
        player = create_guest()
        left = start(player, create_guest())
        link = actions.invite_friend(host=create_guest(), time_control=CLOCK, now=T0)
        with CaptureQueriesContext(connection) as queries:
            actions.accept_invitation(game_id=link.id, player_id=player.pk, leaving=left.id, now=T0)
        locks = [q["sql"] for q in queries if re.search('FROM "games_game" .* FOR ', q["sql"])]
        locked = dict.fromkeys(re.findall(f"{left.id}|{link.id}", " ".join(locks)))
        assert list(locked) == sorted([left.id, link.id])

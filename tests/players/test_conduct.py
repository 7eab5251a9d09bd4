from functools import partial

import pytest

from bots.actions import start_bot_game
from games import actions as game_actions
from games.clock import TIME_CONTROLS
from games.models import Game, Search
from players import actions
from players.actions import create_guest
from tests.games.test_starting import accept, search, start
from tests.members import ban
from tests.series.rematches import ask, finished, told
from tests.tables import T0, Table, at, race, refused

pytestmark = pytest.mark.django_db


def block(blocker_id, blocked_id):
    actions.block(player_id=blocker_id, other_id=blocked_id, now=T0)


@pytest.mark.parametrize("blocker", [0, 1])
def test_blocked_pair_is_not_paired_or_invited_either_way_until_unblocked(blocker):
    pair = create_guest(), create_guest()
    ids = pair[blocker].pk, pair[1 - blocker].pk
    block(*ids)
    for player in pair:
        search(player)
    assert Search.objects.count() == 2
    invitation = game_actions.invite_friend(host=pair[0], time_control=None, now=T0)
    with refused("cannot_meet"):
        accept(invitation, pair[1])
    actions.unblock(player_id=ids[0], other_id=ids[1])
    assert accept(invitation, pair[1]).status == "active"


def test_blocked_player_at_the_head_of_the_queue_does_not_hold_it_up():
    first, second, third = create_guest(), create_guest(), create_guest()
    block(first.pk, third.pk)
    block(first.pk, second.pk)
    for when, player in enumerate((first, second, third)):
        search(player, when)
    assert Game.objects.get().player_ids == [second.pk, third.pk]


def test_block_ends_a_waiting_request_and_allows_no_rematch_of_a_running_game():
    asked, running = finished(), Table.start()
    ask(asked, 0)
    for table in (asked, running):
        block(*table.player_ids)
    running.play("1").act(game_actions.resign, 0)
    for table in (asked, running):
        assert told(table) == ("closed", None)
        with refused("series_over"):
            ask(table, 1)


def test_oneself_and_bots_cannot_be_blocked():
    player = create_guest()
    for other in (player, actions.find_bot(level="easy")):
        with refused("cannot_block"):
            block(player.pk, other.pk)


def test_ban_ends_games_as_left_with_invitations_and_rematches():
    table = Table.start()
    banned = table.game.player0
    invitation = Table(game_actions.invite_friend(host=banned, time_control=None, now=T0))
    ban(banned.pk)
    assert (table.result, invitation.result) == (("left", 1), ("aborted", None))
    asked = finished()
    ask(asked, 1)
    ban(asked.player_ids[0])
    assert told(asked) == ("closed", None)


def test_banned_player_gets_into_no_game_until_the_ban_ends_or_is_lifted():
    timed, for_good = create_guest(), create_guest()
    search(timed)
    ban(timed.pk, until=at(100))
    ban(for_good.pk)
    assert not Search.objects.exists()
    with refused("banned"):
        search(timed, 99)
    with refused("banned"):
        game_actions.invite_friend(host=timed, time_control=None, now=T0)
    with refused("cannot_meet"):
        start_bot_game(player=for_good, level="easy", time_control=None, now=at(10**9))
    search(timed, 100)
    actions.lift_ban(player_id=for_good.pk)
    search(for_good, 100)
    assert Game.objects.get().time_control == TIME_CONTROLS["5+3"]


@pytest.mark.django_db(transaction=True)
def test_ban_against_a_starting_game_leaves_no_game_running():
    for _ in range(10):
        player = create_guest()
        race(partial(ban, player.pk), partial(start, player, create_guest()))
        assert not Game.objects.active().exists()


@pytest.mark.django_db(transaction=True)
def test_ban_that_ends_many_games_does_not_deadlock_with_other_endings():
    for _ in range(8):
        others = [create_guest() for _ in range(6)]
        banned = create_guest()
        for other in others:
            start(banned, other, None)
        tables = [Table(start(others[n], others[n + 3], None)) for n in range(3)]
        resignations = [partial(table.act, game_actions.resign, 0) for table in tables]
        assert race(partial(ban, banned.pk), *resignations) == [None] * 4
        assert not Game.objects.active().exists()

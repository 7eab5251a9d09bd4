from functools import partial

import pytest

from bots.actions import start_bot_game
from games import actions as game_actions
from games.clock import TIME_CONTROLS
from games.models import Game, Search
from players import actions
from players.actions import create_guest
from tests.games.test_starting import accept, search, start
from tests.members import ban, member
from tests.scripted import T0, ScriptedGame, at, race, refused
from tests.series.rematches import ask, finished, told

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
    asked, running = finished(), ScriptedGame.start()
    ask(asked, 0)
    for scripted in (asked, running):
        block(*scripted.player_ids)
    running.play("1").act(game_actions.resign, 0)
    for scripted in (asked, running):
        assert told(scripted) == ("closed", None)
        with refused("series_over"):
            ask(scripted, 1)


def test_oneself_and_bots_cannot_be_blocked():
    player = create_guest()
    for other in (player, actions.find_bot(level="easy")):
        with refused("cannot_block"):
            block(player.pk, other.pk)


def test_ban_ends_games_as_left_with_invitations_and_rematches():
    scripted = ScriptedGame.start()
    banned = scripted.game.player0
    invitation = ScriptedGame(game_actions.invite_friend(host=banned, time_control=None, now=T0))
    ban(banned.pk)
    assert (scripted.result, invitation.result) == (("left", 1), ("aborted", None))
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
        several = [ScriptedGame(start(others[n], others[n + 3], None)) for n in range(3)]
        resignations = [partial(scripted.act, game_actions.resign, 0) for scripted in several]
        assert race(partial(ban, banned.pk), *resignations) == [None] * 4
        assert not Game.objects.active().exists()


DAY = 24 * 60 * 60


def test_games_at_leisure_wait_out_a_short_ban():
    banned = create_guest()
    held = ScriptedGame.challenge(players=(banned, create_guest())).accept().play("15")
    asked = ScriptedGame.challenge(players=(create_guest(), banned))
    live = ScriptedGame(start(banned, create_guest()))
    effects = game_actions.ban_effects(player_id=banned.pk, until=at(13 * DAY), now=at(6 * DAY))
    assert [game.id for game in effects.held] == [held.id]
    assert {game.id for game in effects.ended} == {asked.id, live.id}

    ban(banned.pk, until=at(13 * DAY), now=at(6 * DAY))
    assert (live.result, asked.result) == (("left", 1), ("aborted", None))
    with refused("banned"):
        held.play("2", 7 * DAY)
    assert held.result_at(20 * DAY - 1) == ("", None)
    assert held.play("243", 20 * DAY - 1).result == ("played_out", 0)


def test_opponents_move_during_a_ban_does_not_shorten_the_hold():
    scripted = ScriptedGame.challenge().accept().play("1")
    ban(scripted.player_ids[0], until=at(7 * DAY))
    assert scripted.play("5", 1).result_at(14 * DAY - 1) == ("", None)
    assert scripted.result_at(14 * DAY) == ("expired", None)


def test_shorter_ban_of_the_opponent_does_not_shorten_the_hold():
    scripted = ScriptedGame.challenge().accept()
    ban(scripted.player_ids[0], until=at(7 * DAY))
    ban(scripted.player_ids[1], until=at(3600))
    assert scripted.result_at(14 * DAY - 1) == ("", None)


@pytest.mark.parametrize("until", [at(7 * DAY + 1), None])
def test_long_ban_ends_games_at_leisure_also_after_a_short_one(until):
    scripted = ScriptedGame.challenge().accept()
    ban(scripted.player_ids[0], until=at(3600))
    ban(scripted.player_ids[0], until=until)
    assert scripted.result == ("left", 1)


def test_deleting_the_account_ends_the_games_that_a_ban_held():
    leaver = member()
    scripted = ScriptedGame.challenge(players=(leaver, create_guest())).accept()
    ban(leaver.pk, until=at(3600))
    actions.delete_account(player_id=leaver.pk, now=T0)
    assert scripted.result == ("left", 1)

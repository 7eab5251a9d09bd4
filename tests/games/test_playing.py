from functools import partial

import pytest
from django.db import IntegrityError, OperationalError, connection

from games import actions, hooks
from games.models import Game
from games.state import game_state
from players.actions import create_guest
from tests.cases import read_cases
from tests.scripted import T0, ScriptedGame, race, refused

pytestmark = pytest.mark.django_db
GOING_ON = ("", None)


@pytest.mark.parametrize("starter", [0, 1])
def test_game_played_out_goes_to_the_fuller_store(starter):
    case = read_cases("games")[0]
    scripted = ScriptedGame.start(starter=starter).play(case["moves"])
    assert scripted.result == ("played_out", 1 - starter)
    assert scripted.game.score == [[21, 27], [27, 21]][starter]


@pytest.mark.parametrize(
    ("seat", "ply", "move", "code"),
    [
        (0, 3, "2", "not_your_turn"),
        (1, 3, "7", "illegal_move"),
        (1, 3, "", "illegal_move"),
        (0, 2, "1", "repeated_move"),
        (0, 2, "2", "stale_move"),
        (1, 4, "2", "stale_move"),
        (1, -1, "1", "stale_move"),
    ],
)
def test_refused_move_changes_nothing(seat, ply, move, code):
    scripted = ScriptedGame.start().play("111")
    before = game_state(scripted.game)
    with refused(code):
        scripted.act(actions.play_move, seat, ply=ply, move=move)
    assert game_state(scripted.game) == before


@pytest.mark.parametrize(
    "action",
    [
        partial(actions.play_move, ply=0, move="1"),
        partial(actions.answer_draw, accept=True),
        actions.resign,
        actions.leave,
        actions.offer_draw,
    ],
)
def test_only_a_seated_player_of_a_running_game_can_act(action):
    scripted, stranger = ScriptedGame.start(), create_guest()
    with refused("not_a_player"):
        action(game_id=scripted.id, player_id=stranger.pk, now=T0)
    for game_id in ("a" * 12, "\0", ""):
        with refused("unknown_game"):
            action(game_id=game_id, player_id=stranger.pk, now=T0)
    invitation = actions.invite_friend(host=stranger, time_control=None, now=T0)
    with refused("not_started"):
        action(game_id=invitation.id, player_id=stranger.pk, now=T0)
    scripted.act(actions.resign, 1)
    with refused("game_over"):
        scripted.act(action, 0)
    assert scripted.result == ("resigned", 0)


def test_leaving_loses_and_is_not_resigning():
    scripted = ScriptedGame.start().play("11")
    scripted.act(actions.leave, 0)
    assert scripted.result == ("left", 1)


def test_draw_needs_the_other_players_yes():
    scripted = ScriptedGame.start()
    scripted.act(actions.offer_draw, 0)
    with refused("no_offer"):
        scripted.act(actions.answer_draw, 0, accept=True)
    scripted.act(actions.answer_draw, 1, accept=True)
    assert scripted.result == ("draw_agreed", None)


def test_crossing_offers_agree():
    scripted = ScriptedGame.start()
    scripted.act(actions.offer_draw, 0)
    scripted.act(actions.offer_draw, 1)
    assert scripted.result == ("draw_agreed", None)


def test_declined_offer_cannot_be_repeated_until_a_move_and_a_move_clears_it():
    scripted = ScriptedGame.start()
    scripted.act(actions.offer_draw, 0)
    scripted.act(actions.answer_draw, 1, accept=False)
    with refused("already_offered"):
        scripted.act(actions.offer_draw, 0)
    scripted.play("1").act(actions.offer_draw, 0)
    scripted.play("1")
    with refused("no_offer"):
        scripted.act(actions.answer_draw, 1, accept=True)
    assert scripted.result == GOING_ON


def test_nothing_is_announced_for_a_quick_move_that_cannot_be_written(
    django_capture_on_commit_callbacks,
):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError
        return execute(sql, *rest)

    scripted = ScriptedGame.start()
    with (
        django_capture_on_commit_callbacks() as announcements,
        connection.execute_wrapper(full_disk),
        pytest.raises(OperationalError),
    ):
        scripted.play("1")
    assert (announcements, scripted.game.moves) == ([], [])


@pytest.mark.parametrize("clock", ["none", "5+3"])
def test_nothing_is_announced_for_a_change_that_fails(
    clock, django_capture_on_commit_callbacks, monkeypatch
):
    def fail(**kwargs):
        raise OSError

    scripted = ScriptedGame.start(clock)
    monkeypatch.setattr(hooks.game_changed, "steps", (fail,))
    with django_capture_on_commit_callbacks() as announcements, pytest.raises(OSError):  # noqa: PT011
        scripted.play("1")
    assert (announcements, scripted.game.moves) == ([], [])


def test_database_refuses_a_running_game_that_could_never_end():
    scripted = ScriptedGame.start()
    with pytest.raises(IntegrityError):
        Game.objects.filter(pk=scripted.id).update(deadline_at=None)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_moving_at_once_play_one_move():
    for _ in range(10):
        scripted = ScriptedGame.start()
        moves = [partial(scripted.act, actions.play_move, 0, ply=0, move=move) for move in "12"]
        assert set(race(*moves)) == {None, "stale_move"}
        assert len(scripted.game.moves) == 1


@pytest.mark.django_db(transaction=True)
def test_two_endings_at_once_end_a_game_once():
    for _ in range(10):
        scripted = ScriptedGame.start()
        codes = race(*(partial(scripted.act, actions.resign, seat) for seat in (0, 1)))
        assert set(codes) == {None, "game_over"}
        assert scripted.result == ("resigned", codes.index("game_over"))

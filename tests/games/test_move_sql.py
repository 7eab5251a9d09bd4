import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from games import actions, hooks, move_sql
from games.feeds import GAME
from games.models import Game
from players.actions import create_guest
from tests.scripted import T0, WON_GAMES, ScriptedGame, at, race
from tests.servers import eventually

pytestmark = pytest.mark.django_db


def test_game_and_players_are_what_the_orm_reads():
    scripted, other = ScriptedGame.start().play("2134", when=1.234567), ScriptedGame.start("none")
    link = actions.invite_friend(host=create_guest(), time_control=None, now=T0)
    for game in (
        move_sql.read_locked(scripted.id),
        actions.with_players(actions.read_game(scripted.id)),
    ):
        assert model_to_dict(game) == model_to_dict(scripted.game)
        assert list(map(model_to_dict, game.players)) == list(
            map(model_to_dict, scripted.game.players)
        )
        assert game.both_moved is True
    assert move_sql.read_locked(link.id).players == (link.player0, None)
    assert move_sql.read_locked("absent") is None
    assert GAME.versions([scripted.id, other.id, "'\"", "absent"]) == {scripted.id: 5, other.id: 1}


def test_changes_in_place_are_saved_and_other_columns_are_left_alone():
    scripted = ScriptedGame.start().play("2")
    game = move_sql.read_locked(scripted.id)
    Game.objects.update(moderator_note="kept")
    game.move_times[0][0], game.moved_at, game.score = 77, at(5), None
    move_sql.write_move(game)
    assert model_to_dict(scripted.game) == model_to_dict(game) | {"moderator_note": "kept"}


def test_value_that_is_changed_back_or_rolled_back_is_saved_again():
    scripted = ScriptedGame.start()
    game = move_sql.read_locked(scripted.id)
    with transaction.atomic():
        game.version = 9
        move_sql.write_move(game)
        transaction.set_rollback(True)
    move_sql.write_move(game)
    assert scripted.game.version == 9
    game.version = 1
    move_sql.write_move(game)
    assert scripted.game.version == 1


@pytest.mark.parametrize("rules", WON_GAMES)
def test_write_holds_all_that_a_move_changes(rules, monkeypatch):
    def compare(game):
        meant = model_to_dict(game) | {"score": game.score and list(game.score)}
        compared.append(model_to_dict(Game.objects.get(pk=game.pk)) == meant)

    scripted, compared = ScriptedGame.start(rules=rules), []
    monkeypatch.setattr(hooks.game_changed, "steps", (compare,))
    for when, move in enumerate(WON_GAMES[rules]):
        scripted.act(actions.offer_draw, 0, when)
        scripted.set_online(1, when % 2, when)
        scripted.play([move], when)
    assert set(compared) == {True}


def test_clocked_move_is_one_read_and_one_write_in_a_transaction():
    scripted = ScriptedGame.start().play("11")
    with CaptureQueriesContext(connection) as queries:
        scripted.act(actions.play_move, 0, ply=2, move="2")
    verbs = [query["sql"].split()[0] for query in queries]
    assert verbs == ["SAVEPOINT", "SELECT", "UPDATE", "RELEASE"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("meanwhile", "code"), [(actions.resign, "game_over"), (actions.offer_draw, None)]
)
def test_move_that_waits_for_another_change_is_judged_after_it(meanwhile, code):
    scripted, changed, moving = (
        ScriptedGame.start().play("11"),
        threading.Event(),
        threading.Event(),
    )

    def change():
        with transaction.atomic():
            scripted.act(meanwhile, 1)
            changed.set()
            moving.wait()

    def move():
        changed.wait()
        threading.Timer(0.2, moving.set).start()
        scripted.act(actions.play_move, 0, ply=2, move="2")

    assert race(change, move) == [None, code]
    assert (scripted.game.moves, scripted.game.version) == (([*"11"], 4) if code else ([*"112"], 5))


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_read_that_waited_for_the_lock_has_the_players_as_they_are_now():
    scripted = ScriptedGame.start()

    def read():
        try:
            with transaction.atomic():
                return move_sql.read_locked(scripted.id).player1.online
        finally:
            connection.close()

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()[0]

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            scripted.set_online(1, False, 0)
            online = thread.submit(read)
            eventually(someone_waits)
        assert online.result() is False

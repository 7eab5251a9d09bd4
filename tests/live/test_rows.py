from contextlib import nullcontext

import pytest
from django.db import connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from games import actions
from games.actions import playing, storing
from games.feeds import GAME_ROWS
from games.models import Game
from tests.tables import Table, at, refused

pytestmark = pytest.mark.django_db


def test_rows_are_what_the_orm_reads():
    table, other = Table.start().play("2134", when=1.234567), Table.start("none")
    for game in (GAME_ROWS.lock(table.id)[table.id], GAME_ROWS.read(table.id, "absent")[table.id]):
        assert model_to_dict(game) == model_to_dict(table.game)
        assert game.both_moved is True
    assert GAME_ROWS.lock("absent") == GAME_ROWS.lock() == {}
    assert GAME_ROWS.column("version", [table.id, other.id, "'\"", "absent"]) == {
        table.id: 5,
        other.id: 1,
    }


def test_changes_in_place_are_saved_and_other_columns_are_left_alone():
    table = Table.start().play("2")
    game = GAME_ROWS.lock(table.id)[table.id]
    Game.objects.update(moderator_note="kept")
    game.move_times[0][0], game.moved_at, game.score = 77, at(5), None
    GAME_ROWS.save_changes(game)
    assert model_to_dict(table.game) == model_to_dict(game) | {"moderator_note": "kept"}


def test_value_that_is_changed_back_or_rolled_back_is_saved_again():
    table = Table.start()
    game = GAME_ROWS.lock(table.id)[table.id]
    with transaction.atomic():
        game.version = 9
        GAME_ROWS.save_changes(game)
        transaction.set_rollback(True)
    GAME_ROWS.save_changes(game)
    assert table.game.version == 9
    game.version = 1
    GAME_ROWS.save_changes(game)
    assert table.game.version == 1


def test_clocked_move_is_two_reads_and_one_write():
    table = Table.start().play("11")
    with CaptureQueriesContext(connection) as queries:
        table.act(actions.play_move, 0, ply=2, move="2")
    assert [query["sql"].split()[0] for query in queries] == ["SELECT", "SELECT", "UPDATE"]


@pytest.mark.parametrize(
    ("meanwhile", "code"), [(actions.resign, "game_over"), (actions.offer_draw, None)]
)
def test_move_that_is_overtaken_before_its_write_is_judged_again(meanwhile, code, monkeypatch):
    table = Table.start().play("11")

    def borrow_and_be_overtaken(game_id):
        game = storing.borrow_game(game_id)
        table.act(meanwhile, 1)
        return game

    monkeypatch.setattr(playing, "borrow_game", borrow_and_be_overtaken)
    with refused(code) if code else nullcontext():
        table.act(actions.play_move, 0, ply=2, move="2")
    assert (table.game.moves, table.game.version) == (([*"11"], 4) if code else ([*"112"], 5))

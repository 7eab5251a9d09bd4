import pytest
from django.db import IntegrityError, connection, transaction
from django.forms import model_to_dict

from games.models import Game
from history.models import Record
from live import statements
from players.actions import create_guest
from tests.scripted import ScriptedGame, at

pytestmark = pytest.mark.django_db


def test_saved_rows_read_back_whole_whether_new_or_changed():
    game = ScriptedGame.start().play("21").game
    game.pk, game._state.adding = "abcdefghjkmn", True
    for note, moment in (("100% ? '%s' \\ İı", at(1.234567)), ("", None)):
        game.moderator_note, game.moved_at, game.rated_at = note, moment, moment and [2**40]
        statements.save(game)
        assert model_to_dict(Game.objects.get(pk=game.pk)) == model_to_dict(game)
    assert Game.objects.filter(rated_at__isnull=True).count() == 2


def test_new_row_gets_its_id_and_an_update_writes_only_what_it_names():
    first, second = (Record(player=create_guest(), latest=2**40) for _ in range(2))
    statements.save(first)
    statements.save(second)
    second.won = second.lost = 3
    statements.update(second, "won")
    stored = Record.objects.order_by("pk").values_list("pk", "won", "lost", "latest")
    assert list(stored) == [(first.pk, 0, 0, 2**40), (second.pk, 3, 0, 2**40)]


def test_conflict_raises_djangos_error_or_is_left_out_of_the_count():
    one, another = (Record(player=create_guest()) for _ in range(2))
    assert [statements.insert(rows) for rows in ([], [one])] == [0, 1]
    with pytest.raises(IntegrityError), transaction.atomic():
        statements.insert([one])
    assert statements.insert([one, another], ignore_conflicts=True) == 1


@pytest.mark.services
def test_postgresql_keeps_the_plans_of_a_moves_read_and_write():
    ScriptedGame.start().play("2134")
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        kept = [sql for (sql,) in cursor.fetchall()]
    assert any("version_before_waiting" in sql for sql in kept)
    assert any(sql.startswith('UPDATE "games_game" SET "version" = $1, "moves"') for sql in kept)

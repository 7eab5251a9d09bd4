"""A game's locked read and its write, in SQL that is built once.

Building these two queries costs the ORM more than all the rest of a move (docs/performance.md).
"""

from functools import cache
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, OuterRef, Subquery

from games.models import Game
from players.models import Player

# All that a move changes, unless it ends the game.
MOVED = (
    *("version", "moves", "move_times", "turn", "score", "draw_offered_by", "draw_offer_open"),
    *("remaining0_ms", "remaining1_ms", "both_moved", "moved_at", "turn_starts_at"),
    *("absent_since", "deadline_at", "position", "take_back_asked_by", "take_back_open"),
    "position_key",
)
_ALL = tuple(field.attname for field in Game._meta.concrete_fields if not field.primary_key)


def read_locked(game_id: str) -> Game | None:
    """The game with its players, locked for the rest of the transaction."""
    game, is_fresh = _read(game_id)
    # After waiting for a lock, PostgreSQL rereads only the locked row, and not its players.
    return game if is_fresh else _read(game_id)[0]


def write_move(game: Game) -> None:
    _write(game, MOVED)


def write_whole(game: Game) -> None:
    if game._state.adding:
        game.save()
    else:
        _write(game, _ALL)


def _write(game: Game, names: tuple[str, ...]) -> None:
    database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _update(names)
    values = [
        value if isinstance(value, int | None) else field.get_db_prep_save(value, database)
        for field, value in zip(fields, attrgetter(*names)(game), strict=True)
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, [*values, game.pk])


@cache
def _update(names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [Game._meta.get_field(name) for name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {Game._meta.db_table} SET {columns} WHERE id = %s", fields


def _read(game_id: str) -> tuple[Game | None, bool]:
    database, (sql, converters) = connections[DEFAULT_DB_ALIAS], _query()
    assert database.in_atomic_block
    with database.cursor() as cursor:
        cursor.execute(sql, [game_id])
        row = list(cursor.fetchone() or ())
    if not row:
        return None, False
    for place, (conversions, column) in converters.items():
        for convert in conversions:
            row[place] = convert(row[place], column, database)
    game, version_before_waiting = _take(Game, row), row.pop(0)
    game.player0, game.player1 = _take(Player, row), _take(Player, row)
    return game, game.version == version_before_waiting


def _take(model: type[Model], row: list[Any]) -> Any:
    """Makes an instance of the row's first columns, and removes them."""
    fields = model._meta.concrete_fields
    values, row[: len(fields)] = row[: len(fields)], []
    return None if values[0] is None else model.from_db(DEFAULT_DB_ALIAS, (), values)


@cache
def _query() -> tuple[str, dict[int, Any]]:
    unlocked = Subquery(Game.objects.filter(pk=OuterRef("pk")).values("version"))
    games = Game.objects.with_players().annotate(version_before_waiting=unlocked).filter(pk="")
    locked = games.select_for_update(no_key=True, of=["self"])
    compiler: Any = locked.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, _ = compiler.as_sql()
    return sql, compiler.get_converters([column for column, *_ in compiler.select])

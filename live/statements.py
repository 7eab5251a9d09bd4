"""Writes of whole instances, in SQL that is built once. They need a transaction.

Moves, endings and rematches make these. Elsewhere, use the ORM: it costs several times as much.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.db.models import Field, Model

_Fields = tuple["Field[Any, Any]", ...]
# A field has nothing to change in a value of exactly these types.
_PLAIN = (int, bool, float, type(None))


class _SQLiteCursor(SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: object = None) -> str:
        return _with_question_marks(query)


@cache
def _with_question_marks(sql: str) -> str:
    return sql.replace("%s", "?")


def execute(sql: str, values: Sequence[Any]) -> Any:
    """Returns the cursor, to be read at once. On PostgreSQL, one plan must fit all values."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    assert database.in_atomic_block
    # Django can only log what its own cursors run.
    cursor = database.cursor() if database.queries_logged else _lean_cursor(database, sql)
    cursor.execute(sql, values)
    return cursor


def _lean_cursor(database: Any, sql: str) -> Any:
    """Django's would search the text at each run, or on PostgreSQL put the values into it."""
    with database.wrap_database_errors:
        if database.vendor == "sqlite":
            return database.make_cursor(database.connection.cursor(_SQLiteCursor))
        return database.make_cursor(database.connection.cursor_for(sql))


def save(row: Model) -> None:
    if not row._state.adding:
        update(row, *_names(type(row)))
    elif row.pk is not None:
        insert([row])
    else:
        sql, fields = _insert(type(row), 1)
        if connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
            row.pk = execute(sql, _values([row], fields)).lastrowid
        else:
            (row.pk,) = execute(f"{sql} RETURNING id", _values([row], fields)).fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert(rows: Sequence[Model], *, ignore_conflicts: bool = False) -> int:
    """A few rows of one model, which do not get their ids. Returns how many were stored."""
    if not rows:
        return 0
    sql, fields = _insert(type(rows[0]), len(rows))
    sql += " ON CONFLICT DO NOTHING" if ignore_conflicts else ""
    return int(execute(sql, _values(rows, fields)).rowcount)


def update(row: Model, *names: str) -> None:
    """Unlike the ORM, it does not notice that a row has gone. Hold a lock that keeps it."""
    sql, fields = _update(type(row), names)
    execute(sql, [*_values([row], fields), row.pk])


def _values(rows: Sequence[Model], fields: _Fields) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [
        value if type(value) in _PLAIN else field.get_db_prep_save(value, database)
        for row in rows
        for field in fields
        for value in [getattr(row, field.attname)]
    ]


@cache
def _names(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields if not field.primary_key)


@cache
def _insert(model: type[Model], count: int) -> tuple[str, _Fields]:
    meta = model._meta
    fields = tuple(field for field in meta.concrete_fields if field is not meta.auto_field)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {rows}', fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    meta = model._meta
    fields: Any = tuple(map(meta.get_field, names))
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{meta.db_table}" SET {columns} WHERE "{meta.pk.column}" = %s', fields

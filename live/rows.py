"""Rows by primary key, in SQL that is built once.

Building a query costs the ORM several times what running it does, and a move needs three. Columns
and their conversions still come from the model, so a new field needs no change here.
"""

import json
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)
_Converter = Callable[[Any, Any, Any], Any]


class OvertakenError(Exception):
    """The row has changed since it was borrowed, and nothing was written."""


class Rows(Generic[M]):
    def __init__(self, model: type[M]) -> None:
        self._model = model
        self._fields: list[Any] = list(model._meta.concrete_fields)
        self._names = [field.attname for field in self._fields]
        self._table, self._key = f'"{model._meta.db_table}"', f'"{model._meta.pk.column}"'
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        self._select = f"SELECT {columns} FROM {self._table} WHERE {self._key}"

    def read(self, *keys: object) -> dict[Any, M]:
        found = (self._instance(self._converted(row)) for row in self._fetch(keys))
        return {instance.pk: instance for instance in found}

    def lock(self, *keys: object, where: str = "TRUE") -> dict[Any, M]:
        """As `select_for_update(no_key=True)`, in key order. Store them with `save_changes`."""
        database = connections[DEFAULT_DB_ALIAS]
        assert database.in_atomic_block
        lock = " FOR NO KEY UPDATE" if database.features.has_select_for_update else ""
        rows = self._fetch(keys, f" AND {where} ORDER BY {self._key}{lock}")
        return {instance.pk: instance for instance in map(self._changeable, rows)}

    def borrow(self, key: object) -> dict[Any, M]:
        """Takes no lock. `save_changes` refuses it if its `version` has changed meanwhile."""
        found = {instance.pk: instance for instance in map(self._changeable, self._fetch([key]))}
        for instance in found.values():
            instance.__dict__["_borrowed_at"] = instance.__dict__["version"]
        return found

    def save_changes(self, instance: M) -> None:
        """Writes the columns that have changed since `lock` or `borrow`, or else the whole row."""
        values = instance.__dict__
        if (before := values.get("_as_read")) is None:
            instance.save(force_insert=instance._state.adding)
            return
        database, settings, parameters = connections[DEFAULT_DB_ALIAS], [], []
        for place, field in enumerate(self._fields):
            if (value := values[field.attname]) != before[place]:
                settings.append(f'"{field.column}" = %s')
                parameters.append(field.get_db_prep_save(value, database))
                # Unequal to anything from now on: a savepoint may undo this write.
                before[place] = object()
        if not settings:
            return
        sql = f"UPDATE {self._table} SET {', '.join(settings)} WHERE {self._key} = %s"
        parameters.append(instance.pk)
        if "_borrowed_at" in values:
            sql += " AND version = %s"
            parameters.append(values["_borrowed_at"])
        with database.cursor() as cursor:
            cursor.execute(sql, parameters)
            if cursor.rowcount == 0:
                raise OvertakenError

    def column(self, name: str, keys: Collection[str]) -> dict[str, Any]:
        """One unconverted column for any number of keys, which go in one parameter."""
        postgresql = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
        items = "json_array_elements_text(%s::json)" if postgresql else "json_each(%s)"
        where = f"{self._key} IN (SELECT value FROM {items})"
        sql = f'SELECT {self._key}, "{name}" FROM {self._table} WHERE {where}'
        return dict(_fetch(sql, [json.dumps(list(keys))]))

    def _changeable(self, row: tuple[Any, ...]) -> M:
        values = self._converted(row)
        instance = self._instance(values)
        for place in self._json_places:  # these are changed in place
            values[place] = row[place] and json.loads(row[place])
        instance.__dict__["_as_read"] = values
        return instance

    def _fetch(self, keys: Collection[object], rest: str = "") -> list[Any]:
        sql = f"{self._select} IN ({', '.join(['%s'] * len(keys))}){rest}"
        return _fetch(sql, keys) if keys else []

    @cached_property
    def _json_places(self) -> list[int]:
        return [i for i, field in enumerate(self._fields) if isinstance(field, models.JSONField)]

    @cached_property
    def _converters(self) -> list[tuple[int, _Converter, Any]]:
        database: Any = connections[DEFAULT_DB_ALIAS]
        return [
            (place, convert, column)
            for place, column in enumerate(field.cached_col for field in self._fields)
            for convert in (
                *database.ops.get_db_converters(column),
                *column.get_db_converters(database),
            )
        ]

    def _converted(self, row: tuple[Any, ...]) -> list[Any]:
        database, values = connections[DEFAULT_DB_ALIAS], list(row)
        for place, convert, column in self._converters:
            values[place] = convert(values[place], column, database)
        return values

    def _instance(self, values: list[Any]) -> M:
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


def _fetch(sql: str, parameters: Collection[object]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, list(parameters))  # type: ignore[arg-type]
        return list(cursor.fetchall())

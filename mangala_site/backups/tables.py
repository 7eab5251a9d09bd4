"""Rows to and from JSON, by the models as a set of migrations left them."""

import base64
import json
from collections.abc import Collection, Iterable, Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from django.core.management import CommandError
from django.db import connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

Model = type[models.Model]
Migrations = Collection[tuple[str, str]]
OF_ANY_SITE = {"players_player", "games_game"}
_BATCH = 1000


def models_after(migrations: Migrations) -> dict[str, Model]:
    """By table. Not today's models: a backup is often made or restored across an upgrade."""
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise CommandError(
            f"This data is from a newer release of Mangala (it has {'.'.join(unknown[0])}). "
            "Upgrade, then try again."
        )
    found = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: model
        for model in found
        if model._meta.managed and not model._meta.proxy
    }


def fields_of(model: Model) -> dict[str, Any]:
    stored = (field for field in model._meta.local_concrete_fields if not field.generated)
    return {str(field.column): field for field in stored}


def read(model: Model) -> Iterator[str]:
    names = [field.attname for field in fields_of(model).values()]
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(_BATCH):
        yield json.dumps(row, default=_as_text, separators=(",", ":"))


def _as_text(value: object) -> str:
    """What each field's `to_python` reads back. Django's own encoder drops microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, date | time):
        return value.isoformat()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def write(model: Model, columns: list[str], rows: Iterable[list[Any]]) -> None:
    """In plain SQL, because saving a model would renew the dates that are set automatically."""
    database, quote = connections["default"], connection.ops.quote_name
    fields = [fields_of(model)[column] for column in columns]
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )

    def prepared(field: Any, value: Any) -> Any:
        if value is None and isinstance(field, models.JSONField) and not field.null:
            return field.get_db_prep_value(None, database)  # JSON's null, not SQL's
        return field.get_db_prep_save(None if value is None else field.to_python(value), database)

    values = ([prepared(*pair) for pair in zip(fields, row, strict=True)] for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(values, _BATCH)):
            cursor.executemany(statement, batch)

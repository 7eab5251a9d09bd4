"""A restore happens wholly or not at all."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Uptime
from mangala_site import startup
from mangala_site.backups import archive, tables


def restore(backup: archive.Reader, *, replace: bool) -> None:
    models = tables.models_after(backup.manifest.migrations)
    wanted = {name: set(tables.fields_of(model)) for name, model in models.items()}
    if wanted != {table.name: set(table.columns) for table in backup.manifest.tables}:
        raise CommandError("This backup is damaged: its tables are not the ones that it names.")
    if not (models.keys() >= tables.OF_ANY_SITE and backup.manifest.secret_key):
        raise CommandError("This backup is damaged: it holds no site. Nothing was changed.")
    with startup.schema_lock():
        if _holds_a_site():
            if not replace:
                raise CommandError(
                    f"{connection.settings_dict['NAME']} already holds a site, which was left as "
                    "it is. To erase it and put the backup in its place, add --replace."
                )
            if startup.data_folder_is_in_use() or _server_is_stamping():
                raise CommandError("A server is using this database. Stop it first.")
        emptied = _emptied_postgresql if connection.vendor == "postgresql" else _new_sqlite_file
        with emptied():
            _create_tables(backup.manifest.migrations)
            _fill(backup, models)
            _bring_up_to_date()


def keep_secret_key(key: str) -> None:
    """Sessions are signed with it, and a guest's session is their only way to their games."""
    path = settings.DATA_DIR / "secret-key"
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(key, encoding="utf-8")
    if path.exists():
        path.replace(path.with_suffix(".before-restore"))
    draft.replace(path)


def _holds_a_site() -> bool:
    try:
        return bool(_our_tables())
    except DatabaseError:
        if connection.vendor == "sqlite":
            return True  # a damaged one, from which someone may still hope to save something
        raise


def _our_tables() -> list[str]:
    """By prefix, to include the tables of a newer release and to spare most other programs'."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(ours)]


def _server_is_stamping() -> bool:
    """Servers stamp the database every second, from whichever host."""
    stamps = Uptime.objects.values_list("stamped_at")
    try:
        before = list(stamps.all())
        time.sleep(2)
        return list(stamps.all()) != before
    except DatabaseError:
        return False


@contextmanager
def _emptied_postgresql() -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        for name in _our_tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)} CASCADE")
        yield


@contextmanager
def _new_sqlite_file() -> Iterator[None]:
    real = Path(connection.settings_dict["NAME"])
    connection.close()
    with tempfile.TemporaryDirectory(dir=real.parent) as scratch:
        draft = Path(scratch, real.name)
        connection.settings_dict["NAME"] = str(draft)
        try:
            yield
            # Closing would do this too, but would not report a full disk.
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.close()
            connection.settings_dict["NAME"] = str(real)
        for leftover in ("-wal", "-shm"):
            Path(f"{real}{leftover}").unlink(missing_ok=True)
        draft.replace(real)


def _create_tables(migrations: tables.Migrations) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    ordered = dict.fromkeys(step for last in migrations for step in graph.forwards_plan(last))
    executor.migrate(list(migrations), [(graph.nodes[step], False) for step in ordered])


def _bring_up_to_date() -> None:
    def as_if_committed(action: str, *details: object) -> None:
        """PostgreSQL won't alter a table while an earlier migration's checks on it are due."""
        if action == "apply_start" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, as_if_committed)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # For what follows migrations, such as new permissions.
    call_command("migrate", interactive=False, verbosity=0)


@transaction.atomic
def _fill(backup: archive.Reader, models: dict[str, tables.Model]) -> None:
    # On PostgreSQL this also defers again each foreign key that a migration made immediate.
    connection.check_constraints()
    with connection.cursor() as cursor:
        # Migrations may have added rows, which the backup has too.
        for name in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        for table in backup.manifest.tables:
            tables.write(models[table.name], table.columns, backup.rows(table))
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)

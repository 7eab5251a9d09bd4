import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from mangala_site.backups import archive, tables


def save(path: Path) -> archive.Manifest:
    """The file appears whole, checked and private, or not at all."""
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mangala-") as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            _write(file)
            file.flush()
            os.fsync(file.fileno())
        with archive.opened(draft) as written:
            manifest = written.manifest
        path.touch(mode=0o600, exist_ok=False)
        draft.replace(path)
    return manifest


def key_fits_sessions() -> bool:
    """A command run without the server's settings makes up a secret key of its own."""
    newest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True).first()
    try:
        return newest is None or bool(signing.Signer(salt=SessionStore().key_salt).unsign(newest))
    except signing.BadSignature:
        return False


def _write(file: IO[bytes]) -> None:
    with _one_moment(), closing(archive.Writer(file)) as writer:
        made_at = timezone.now().isoformat(timespec="seconds")
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        models = tables.models_after(migrations)
        if not models.keys() >= tables.OF_ANY_SITE:
            name = connection.settings_dict["NAME"]
            raise CommandError(
                f"There is no site in {name}. Check MANGALA_DATA_DIR and DATABASE_URL."
            )
        written = [
            writer.add(name, list(tables.fields_of(model)), tables.read(model))
            for name, model in sorted(models.items())
        ]
        writer.describe(archive.Manifest(made_at, settings.SECRET_KEY, migrations, written))


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read inside sees the same state, and holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
    else:
        # Not `atomic`, which is set to take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")

import os
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from live.outages import reason_for
from mangala_site import startup
from mangala_site.backups.notes import note_backup
from mangala_site.backups.saving import key_fits_sessions, save


def _make_folder(path: Path) -> None:
    """Not its parents: one that is missing may be a disk that is not mounted."""
    if path.exists() and not path.is_dir():
        raise CommandError(f"{path} is a file, not a folder. Move it, or choose another folder.")
    path.mkdir(mode=0o700, exist_ok=True)


def _dated_file(folder: Path) -> Path:
    """A small site is saved in under a second, so the time alone may be taken."""
    stem = f"mangala-{timezone.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'_{number}' if number > 1 else ''}.zip" for number in count(1))
    return next(path for path in paths if not path.exists())


class Command(BaseCommand):
    help = "Writes the whole site to one file. Games can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=".",
            help="a new file, or a folder/ to put a dated one in; default: the current folder",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).expanduser()
        startup.check_database()
        try:
            if str(options["file"]).endswith(("/", os.sep)):
                _make_folder(path)
            if path.is_dir():
                path = _dated_file(path)
            manifest = save(path)
            note_backup(path)
            has_sessions = any(table.name == "django_session" for table in manifest.tables)
            if has_sessions and not key_fits_sessions():
                self.stderr.write(
                    "The secret key in this backup is not the one that the site signs with, so a "
                    "restore would sign everyone out, and guests would lose their games. Back up "
                    "again with the server's MANGALA_DATA_DIR and MANGALA_SECRET_KEY."
                )
        except OSError as error:
            raise CommandError(f"Can't write {path}: {error.strerror}.") from None
        except DatabaseError as error:
            raise CommandError(f"Can't read the database: {reason_for(error)}") from None
        self.stdout.write(f"Saved {manifest.rows:,} rows to {path}")
        self.stdout.write(f"They are from {startup.database_in_words()}.")
        self.stdout.write(
            "Keep it private: it holds the site's secret key and everyone's sessions."
        )

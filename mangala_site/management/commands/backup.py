from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone

from mangala_site import startup
from mangala_site.backups.saving import key_fits_sessions, save


class Command(BaseCommand):
    help = "Writes the whole site to one file. Games can go on meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=Path(),
            type=Path,
            help="a new file, or a folder to put a dated one in; default: the current folder",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        startup.check_database()
        try:
            if path.is_dir():
                path /= f"mangala-{timezone.now():%Y%m%d-%H%M%S}.zip"
            manifest = save(path)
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
            raise CommandError(f"Can't read the database: {error}") from None
        self.stdout.write(f"Saved {manifest.rows:,} rows to {path}")
        self.stdout.write(
            "Keep it private: it holds the site's secret key and everyone's sessions."
        )

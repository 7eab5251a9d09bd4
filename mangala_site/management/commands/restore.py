import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from live.outages import reason_for
from mangala_site import startup
from mangala_site.backups import archive, restoring


class Command(BaseCommand):
    help = "Fills an empty database, SQLite or PostgreSQL, from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="made by `mangala backup`")
        parser.add_argument(
            "--replace", action="store_true", help="erase the site that is in the database now"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with archive.opened(options["file"]) as backup:
            startup.check_database()
            manifest = backup.manifest
            try:
                restoring.restore(backup, replace=options["replace"])
                self._adopt(manifest.secret_key)
            except (DatabaseError, OSError, ValidationError, ValueError, TypeError) as error:
                reason = reason_for(error)
                raise CommandError(f"Can't restore {options['file']}: {reason}") from None
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were at {manifest.made_at}.")
        self.stdout.write(f"They are in {startup.database_in_words()}.")

    def _adopt(self, key: str) -> None:
        if key == settings.SECRET_KEY:
            return
        if os.environ.get("MANGALA_SECRET_KEY"):
            self.stderr.write(
                "MANGALA_SECRET_KEY is not the key that this backup was made with, so everyone "
                "will be signed out and guests will lose their games. To prevent that, set it to "
                "the secret_key in the backup's manifest.json before you start the site."
            )
        else:
            restoring.keep_secret_key(key)

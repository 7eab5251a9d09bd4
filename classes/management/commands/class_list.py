import json
import sys
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from classes.lists.reading import read_file
from classes.lists.readings import MOST_BYTES, UnreadableListError


class Command(BaseCommand):
    help = 'Prints each pupil of a class list as {"name", "number", "class"}, and stores nothing.'
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help=".xls, .xlsx, .ods, CSV or text")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                readings = read_file(opened.read(MOST_BYTES + 1))
        except OSError as error:
            self._fail(f"{file} can't be opened: {error.strerror}.")
        except UnreadableListError as error:
            self._fail(str(error))
        if len(readings) > 1:
            ways = " or ".join(f"“{reading.meaning.rstrip('.')}”" for reading in readings)
            self._fail(f"The list is ambiguous, so add column headings to say {ways}.")
        for pupil in readings[0].pupils:
            line = {"name": pupil.name, "number": pupil.number, "class": pupil.class_name}
            self.stdout.write(json.dumps(line))

    def _fail(self, sentence: str) -> NoReturn:
        """CommandError would put its own name in front."""
        self.stderr.write(sentence)
        sys.exit(1)

"""How the latest backup went, noted in the data folder for the admin's first page."""

import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

logger = logging.getLogger(__name__)

FORMAT = 1


@dataclass(frozen=True)
class Note:
    at: datetime
    # The file that was written, or why none was.
    text: str


def note_backup(path: Path) -> None:
    _write("last-backup.json", str(path.resolve()))


def note_failure(reason: str) -> None:
    logger.error("The nightly backup failed, and will be tried again. %s", reason)
    _write("failed-backup.json", reason)


def last_backup() -> Note | None:
    return _read("last-backup.json")


def last_failure() -> Note | None:
    """Unless a backup has been made since."""
    failure, backup = _read("failed-backup.json"), last_backup()
    return None if failure and backup and backup.at > failure.at else failure


def _write(name: str, text: str) -> None:
    note = {"format": FORMAT, "at": timezone.now().isoformat(), "text": text}
    draft = settings.DATA_DIR / f"{name}.new"
    # A backup to another disk is good even when this one is full.
    with suppress(OSError):
        draft.write_text(json.dumps(note))
        draft.replace(settings.DATA_DIR / name)


def _read(name: str) -> Note | None:
    try:
        note = json.loads((settings.DATA_DIR / name).read_text())
        return Note(datetime.fromisoformat(note["at"]), note["text"])
    except (OSError, ValueError, KeyError, TypeError):
        return None

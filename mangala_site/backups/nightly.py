"""A folder with a backup for each night. The files themselves say which nights are done."""

import logging
import os
import shutil
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import FileLock, Timeout

from hosting.current import host
from live.outages import reason_for
from mangala_site.backups import notes
from mangala_site.backups.saving import save

logger = logging.getLogger(__name__)

HOUR = 3
# Left for the database, which may be on the same disk.
SPARE_BYTES = 100 * 1024 * 1024


def is_due(now: datetime) -> bool:
    return not os.path.isfile(_file_of(_night_before(now)))  # noqa: PTH113 - never raises


def back_up(now: datetime) -> bool:
    """False if it failed. Leaves the work to a process that is already doing it."""
    folder = _folder()
    try:
        # Not its parents: one that is missing may be a disk that is not mounted.
        folder.mkdir(mode=0o700, exist_ok=True)
        with suppress(Timeout), FileLock(folder / f".{_prefix()}lock", blocking=False):
            if is_due(now):
                _save_and_prune(_file_of(_night_before(now)))
    except (OSError, DatabaseError, CommandError) as error:
        notes.note_failure(f"{folder}: {getattr(error, 'strerror', None) or reason_for(error)}")
        return False
    return True


def _save_and_prune(path: Path) -> None:
    scratch = path.with_name(f".{_prefix()}unfinished")
    shutil.rmtree(scratch, ignore_errors=True)  # a killed process's
    # Not those of later nights, which a wrong clock made: they must not push out real ones.
    pattern = f"{_prefix()}[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].zip"
    earlier = sorted((each for each in path.parent.glob(pattern) if each < path), reverse=True)
    expected = earlier[0].stat().st_size if earlier else 0
    _prune(earlier)  # first too, so that keeping fewer makes room on a full disk
    if shutil.disk_usage(path.parent).free < expected + SPARE_BYTES:
        raise CommandError("The disk is nearly full.")
    scratch.mkdir(mode=0o700)
    try:
        save(scratch / path.name)
        (scratch / path.name).replace(path)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    notes.note_backup(path)
    logger.info("Saved the nightly backup %s", path)
    _prune([path, *filter(Path.exists, earlier)])


def _prune(newest_first: list[Path]) -> None:
    """A site that lost its database goes on saving an empty one, which must replace nothing."""
    for old in newest_first[settings.BACKUPS_KEPT :]:
        if old.stat().st_size <= 2 * newest_first[0].stat().st_size:
            old.unlink()
        else:
            logger.warning("Kept %s, since the newest backup is less than half its size", old)


def _night_before(now: datetime) -> date:
    return (timezone.localtime(now, host().zone) - timedelta(hours=HOUR)).date()


def _file_of(night: date) -> Path:
    return _folder() / f"{_prefix()}{night}.zip"


def _folder() -> Path:
    assert settings.BACKUP_DIR
    return settings.BACKUP_DIR


def _prefix() -> str:
    """Sites that share a folder neither count nor prune each other's files."""
    return f"mangala-nightly-{salted_hmac('nightly backups', '').hexdigest()[:6]}-"

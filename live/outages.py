"""Tells a service that is away from a mistake in the code."""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

import psycopg
import redis
from django.conf import settings

_DISK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_SQLITE = (*_DISK, sqlite3.SQLITE_BUSY)
# A lost connection, exhausted resources such as the disk, and a server that stops or starts.
_POSTGRESQL = ("08", "53", "57P")


def is_outage(error: BaseException | None) -> bool:
    """Whether PostgreSQL, Redis or the disk caused this, so that trying again later may work."""
    while error is not None:
        if isinstance(error, redis.ConnectionError | redis.TimeoutError):
            return True
        if isinstance(error, psycopg.OperationalError):
            return error.sqlstate is None or error.sqlstate.startswith(_POSTGRESQL)
        # PgBouncer's farewell, when it arrives together with the answer to a COMMIT.
        if isinstance(error, psycopg.InternalError) and "results from command" in str(error):
            return True
        if isinstance(error, sqlite3.OperationalError):
            return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE
        error = error.__cause__
    return False


def reason_for(error: BaseException) -> str:
    """One line. Of a full disk, SQLite often says only "disk I/O error"."""
    reason = str(error).partition("\n")[0]
    if getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF in _DISK:
        folder = Path(settings.DATABASES["default"]["NAME"]).parent
        with suppress(OSError):
            if (free_mb := shutil.disk_usage(folder).free // 2**20) == 0:
                return f"the disk that holds {folder} is full ({reason}). Free some space."
            return (
                f"{reason}. The disk that holds {folder} has {free_mb:,} MB free: check "
                "that it is enough, that no quota is full, and that this user may write there."
            )
    return reason

"""Tells a service that is away from a mistake in the code."""

import sqlite3

import psycopg
import redis

_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_BUSY)
# A lost connection, exhausted resources such as the disk, and a server that stops or starts.
_POSTGRESQL = ("08", "53", "57P")


def is_outage(error: BaseException | None) -> bool:
    """Whether PostgreSQL, Redis or the disk caused this, so that trying again later may work."""
    while error is not None:
        if isinstance(error, redis.ConnectionError | redis.TimeoutError):
            return True
        if isinstance(error, psycopg.OperationalError):
            return error.sqlstate is None or error.sqlstate.startswith(_POSTGRESQL)
        if isinstance(error, sqlite3.OperationalError):
            return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE
        error = error.__cause__
    return False

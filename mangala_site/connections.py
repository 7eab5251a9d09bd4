"""Connections to PostgreSQL and Redis. The settings name these classes."""

from functools import cache, cached_property
from typing import Any, Self

import psycopg
import redis


class ImpatientConnection(psycopg.Connection[Any]):
    """A host that freezes while it holds a lock must not stop the others for long."""

    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        connection = super().connect(*args, **options)
        # Not as a start-up parameter, which PgBouncer refuses. The host's own limit stands.
        connection.execute(
            "SELECT set_config(name, '10s', false) FROM pg_settings "
            "WHERE name = 'idle_in_transaction_session_timeout' AND setting = '0'"
        )
        # For live/statements.py. A pooler, which makes up a process id, may lose a kept plan.
        if connection.execute("SELECT pg_backend_pid()").fetchone() == (
            connection.info.backend_pid,
        ):
            connection.prepare_threshold = 1
        return connection

    def cursor_for(self, sql: str) -> psycopg.Cursor[Any]:
        """The same one each time, which remembers how to convert this statement's values."""
        if sql not in self._cursors:
            self._cursors[sql] = psycopg.Cursor(self)
        return self._cursors[sql]

    @cached_property
    def _cursors(self) -> dict[str, psycopg.Cursor[Any]]:
        return {}


class SharedRedisPool(redis.BlockingConnectionPool):
    """One for the process. Django would make one for each request, and connect afresh."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> Self:
        return super().from_url(url, **options)

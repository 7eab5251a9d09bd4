"""Connections to PostgreSQL and Redis. The settings name these classes."""

from functools import cache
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
        return connection


class SharedRedisPool(redis.BlockingConnectionPool):
    """One for the process. Django would make one for each request, and connect afresh."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> Self:
        return super().from_url(url, **options)

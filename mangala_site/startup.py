"""What `mangala serve` checks and prepares before it listens."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from live.outages import reason_for
from live.processes import BOOT_ID
from mangala_site.assets.publishing import earlier_static_files as earlier_static_files
from mangala_site.assets.publishing import publish_static_files as publish_static_files


def bind(host: str, port: int) -> socket.socket:
    """Claims the address first, so that a taken port is reported before any slow step."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(address[:2], family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"Can't find the host {host!r}. Try --host 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop the program that has it, "
                "or choose another with --port."
            ) from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None


def database_in_words() -> str:
    settings_of = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {settings_of['NAME']}"
    host = settings_of["OPTIONS"].get("host") or settings_of["HOST"] or "this host"
    return f"the PostgreSQL database {settings_of['NAME']} on {host}"


def check_database() -> None:
    if connection.vendor == "postgresql":
        try:
            # Directly: the pool would retry in silence and then report only a timeout.
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as error:
            reason = str(error).splitlines()[0]
            raise CommandError(f"Can't reach PostgreSQL at DATABASE_URL: {reason}") from None


def check_services() -> None:
    check_database()
    if settings.REDIS_URL:
        try:
            with redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise CommandError(f"Can't reach Redis at REDIS_URL: {error}") from None


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files, or 256 on a Mac, is less than a school needs."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, most):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
                return


@contextmanager
def schema_lock() -> Iterator[None]:
    """Processes take turns to change the tables. A killed one lets go with its connection."""
    if connection.vendor == "postgresql":
        # The transaction's lock, since behind PgBouncer a session outlives its client.
        with psycopg.connect(**connection.get_connection_params()) as turn:
            turn.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            turn.execute("SELECT pg_advisory_xact_lock(hashtext('mangala migrations'))")
            yield
    else:
        with FileLock(settings.DATA_DIR / "schema.lock"):
            yield


@contextmanager
def using_data_folder() -> Iterator[None]:
    """Tells `restore` of this process, even while it is frozen or its database is damaged."""
    path = settings.DATA_DIR / f"running-{BOOT_ID}.lock"
    mark = FileLock(path)
    try:
        with _marking():
            _clear_marks()
            mark.acquire()
    except OSError as error:
        raise CommandError(f"Can't write to {settings.DATA_DIR}: {error.strerror}.") from None
    try:
        yield
    finally:
        mark.release()
        # Windows refuses while another process is looking at it, which then removes it.
        with suppress(OSError):
            path.unlink()


def data_folder_is_in_use() -> bool:
    with _marking():
        return _clear_marks()


def _marking() -> FileLock:
    """Or one process could clear away the mark that another is just making."""
    return FileLock(settings.DATA_DIR / "running.lock")


def _clear_marks() -> bool:
    """Those of processes that were killed. Returns whether any other is left."""
    in_use = False
    for path in settings.DATA_DIR.glob("running-*.lock"):
        try:
            with FileLock(path, blocking=False):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            in_use = True
    return in_use


def migrate() -> None:
    try:
        with schema_lock():
            call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, OSError, psycopg.Error) as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Can't prepare the database {name}: {reason_for(error)}") from None
    finally:
        connection.close()

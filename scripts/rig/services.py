"""Throwaway PostgreSQL and Redis servers."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psycopg
import redis


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return int(holder.getsockname()[1])


def _program(name: str) -> str:
    # Debian keeps PgBouncer and PostgreSQL's server programs off the PATH.
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    found = found or str(max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=""))
    return found or sys.exit(f"This needs {name}. Install it, or add --way default.")


class Postgres:
    def __init__(self, folder: Path) -> None:
        self._folder, self.port = folder, free_port()
        self.url = f"postgresql://mangala@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        folder.mkdir()
        if self._user:
            folder.parent.chmod(0o711)
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "mangala", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self._running = False

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder}"
        self._run("pg_ctl", "start", "-w", "-l", str(self._folder / "log"), "-o", options)
        self._running = True

    def stop(self) -> None:
        """As in a crash: it recovers from its log at the next start."""
        if self._running:
            self._run("pg_ctl", "stop", "-m", "immediate")
            self._running = False

    def execute(self, statement: str) -> None:
        with psycopg.connect(self.url, autocommit=True) as database:
            database.execute(statement)

    def _run(self, name: str, *arguments: str) -> None:
        command = [_program(name), *arguments, "-D", str(self._folder / "data")]
        subprocess.run(command, user=self._user, cwd="/", stdout=subprocess.DEVNULL, check=True)


class PgBouncer:
    """In transaction mode."""

    def __init__(self, folder: Path, postgres: Postgres) -> None:
        self._settings, self._port = folder / "pgbouncer.ini", free_port()
        self.url = f"postgresql://mangala@127.0.0.1:{self._port}/postgres"
        self._process: subprocess.Popen[bytes] | None = None
        self._settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=mangala\n"
            f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={self._port}\nunix_socket_dir=\n"
            # It would wait 15 s before it tried a crashed PostgreSQL again.
            "auth_type=any\npool_mode=transaction\nserver_login_retry=1\n"
        )
        # As docs/deployment.md asks.
        postgres.execute("ALTER ROLE mangala SET idle_in_transaction_session_timeout = '10s'")

    def start(self) -> None:
        as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []
        command = [_program("pgbouncer"), "--quiet", *as_nobody, str(self._settings)]
        self._process = subprocess.Popen(command, cwd="/")
        for _ in range(600):
            try:
                socket.create_connection(("127.0.0.1", self._port)).close()
                return
            except ConnectionError:
                time.sleep(0.05)
        sys.exit("PgBouncer did not start.")

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


class Redis:
    """It saves nothing, so a restart empties it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(
            [_program("redis-server"), *options], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        for _ in range(600):
            try:
                with redis.from_url(self.url) as client:
                    client.ping()
                return
            except redis.ConnectionError:
                time.sleep(0.05)
        sys.exit("Redis did not start.")

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

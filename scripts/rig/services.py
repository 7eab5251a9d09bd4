"""Throwaway PostgreSQL and Redis servers."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import redis


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return int(holder.getsockname()[1])


def _program(name: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    return str(found) or sys.exit(f"This needs {name}. Install it, or add --way default.")


class Postgres:
    def __init__(self, folder: Path) -> None:
        self._folder, self._port = folder, free_port()
        self.url = f"postgresql://mangala@127.0.0.1:{self._port}/postgres"
        # It refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        folder.mkdir()
        if self._user:
            folder.parent.chmod(0o711)
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "mangala", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self._running = False

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._run("pg_ctl", "start", "-w", "-l", str(self._folder / "log"), "-o", options)
        self._running = True

    def stop(self) -> None:
        """As in a crash: it recovers from its log at the next start."""
        if self._running:
            self._run("pg_ctl", "stop", "-m", "immediate")
            self._running = False

    def _run(self, name: str, *arguments: str) -> None:
        command = [_program(name), *arguments, "-D", str(self._folder / "data")]
        subprocess.run(command, user=self._user, cwd="/", stdout=subprocess.DEVNULL, check=True)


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

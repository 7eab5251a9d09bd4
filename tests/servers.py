"""Real `mangala serve` processes."""

import os
import re
import subprocess
import time
import uuid
from urllib.parse import urlsplit

import psycopg

from tests.commands import MANGALA

DATABASE_URL = os.environ.get("MANGALA_TEST_DATABASE_URL", "")
REDIS_URL = os.environ.get("MANGALA_TEST_REDIS_URL", "")


def eventually(check, within_s=30):
    """Waits for something true to come back. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + within_s
    while not (found := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return found


def clean_environment(**variables):
    ours = ("MANGALA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    return {name: v for name, v in os.environ.items() if not name.startswith(ours)} | variables


class Server:
    def __init__(self, environment, log, command=MANGALA):
        self.environment, self.log, self.command = environment, log, command
        self.port = 0
        self.log.touch()
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        earlier = len(self.log.read_text())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port)],
                env=self.environment,
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
            )

        def announced():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"http://127.0.0.1:(\d+)/", self.log.read_text()[earlier:])

        self.port = int(eventually(announced, within_s=120)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()


class Site:
    """One database and data folder, and the servers that share them."""

    def __init__(self, folder, command=MANGALA, **settings):
        self.folder, self.command, self.servers = folder, command, []
        self.database = f"mangala_{uuid.uuid4().hex}"
        self.environment = clean_environment(MANGALA_DATA_DIR=str(folder / "data"), **settings)
        self.environment.setdefault("MANGALA_SOLVER_STONES", "0")
        if DATABASE_URL:
            self._administer(f"CREATE DATABASE {self.database}")
            url = urlsplit(DATABASE_URL)._replace(path=f"/{self.database}").geturl()
            self.environment |= {"DATABASE_URL": url, "REDIS_URL": REDIS_URL}
        self.server = self.add_server()

    @property
    def url(self):
        return self.server.url

    def add_server(self):
        log = self.folder / f"server-{len(self.servers)}.log"
        self.servers.append(Server(self.environment, log, self.command))
        return self.servers[-1]

    def shell(self, code):
        """Runs Python against this site's database, in a process that has no sockets."""
        command = [*self.command, "shell", "-v", "0", "-c", code]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def close(self):
        for server in self.servers:
            server.kill()
        if DATABASE_URL:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")
        for server in self.servers:
            assert "Traceback" not in server.log.read_text(), server.log.read_text()

    def _administer(self, statement):
        with psycopg.connect(DATABASE_URL, autocommit=True) as connection:
            connection.execute(statement)

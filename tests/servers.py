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
    def __init__(self, environment, log, command=MANGALA, arguments=()):
        self.environment, self.log, self.command = environment, log, command
        self.arguments = arguments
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
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
            )

        def announced():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"running at http://[\w.]+:(\d+)/", self.log.read_text()[earlier:])

        self.port = int(eventually(announced, within_s=120)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()


class Site:
    """One database and data folder, and the servers that share them."""

    def __init__(self, folder, command=MANGALA, *, serving=True, sqlite=False, **settings):
        self.folder, self.command, self.servers = folder, command, []
        self.database = f"mangala_{uuid.uuid4().hex}" if DATABASE_URL and not sqlite else None
        self.environment = clean_environment(MANGALA_DATA_DIR=str(folder / "data"), **settings)
        self.environment.setdefault("MANGALA_SOLVER_STONES", "0")
        if self.database:
            self._administer(f"CREATE DATABASE {self.database}")
            url = urlsplit(DATABASE_URL)._replace(path=f"/{self.database}").geturl()
            self.environment |= {"DATABASE_URL": url, "REDIS_URL": REDIS_URL}
        if serving:
            self.add_server()

    @property
    def server(self):
        return self.servers[0]

    @property
    def url(self):
        return self.server.url

    def add_server(self, *arguments):
        log = self.folder / f"server-{len(self.servers)}.log"
        self.servers.append(Server(self.environment, log, self.command, arguments))
        return self.servers[-1]

    def run(self, *arguments, **options):
        """Runs a `mangala` command on this site."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, **options
        )

    def shell(self, code):
        """Runs Python against this site's database, in a process that has no sockets."""
        done = self.run("shell", "-v", "0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def close(self):
        for server in self.servers:
            server.kill()
        if self.database:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")
        for server in self.servers:
            assert "Traceback" not in server.log.read_text(), server.log.read_text()

    def _administer(self, statement):
        with psycopg.connect(DATABASE_URL, autocommit=True) as connection:
            connection.execute(statement)

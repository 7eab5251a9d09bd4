"""Real `mangala serve` processes."""

import atexit
import os
import re
import shutil
import subprocess
import tempfile
import time
import uuid
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.commands import mangala
from tests.forking import Fork

DATABASE_URL = os.environ.get("MANGALA_TEST_DATABASE_URL", "")
REDIS_URL = os.environ.get("MANGALA_TEST_REDIS_URL", "")


def eventually(check, within_s=30):
    """Waits for something true to come back. The limit only keeps a failure from hanging."""
    give_up, pause_s = time.monotonic() + within_s, 0.002
    while not (found := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(pause_s)
        pause_s = min(0.05, pause_s * 1.5)
    return found


def clean_environment(**variables):
    ours = ("MANGALA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    return {name: v for name, v in os.environ.items() if not name.startswith(ours)} | variables


class Server:
    def __init__(self, environment, log, command=None, arguments=()):
        """Without a `command` it is a fork, which starts sooner: see tests/forking.py."""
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
        arguments = ["serve", "--port", str(self.port), *self.arguments]
        place = {"env": self.environment, "cwd": self.log.parent}
        if self.command:
            with self.log.open("a") as log:
                command = [*self.command, *arguments]
                self.process = subprocess.Popen(command, stdout=log, stderr=log, **place)
        else:
            self.process = Fork(arguments, stdout=self.log, stderr=self.log, **place)

        def announced():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"running at http://[\w.]+:(\d+)/", self.log.read_text()[earlier:])

        self.port = int(eventually(announced, within_s=120)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()


class Site:
    """One database and data folder, and the servers that share them.

    One that is `serving` or `prepared` starts as a copy of a site that was started once.
    """

    def __init__(
        self, folder, command=None, *, serving=True, prepared=False, sqlite=False, **settings
    ):
        self.folder, self.command, self.servers = folder, command, []
        self.database = f"mangala_{uuid.uuid4().hex}" if DATABASE_URL and not sqlite else None
        self.environment = clean_environment(MANGALA_DATA_DIR=str(folder / "data"), **settings)
        self.environment.setdefault("MANGALA_SOLVER_STONES", "0")
        model = _prepared(sqlite=not self.database) if serving or prepared else None
        if model:
            own = shutil.ignore_patterns("secret-key", "*.lock", "static")
            shutil.copytree(model.folder / "data", folder / "data", ignore=own)
            (folder / "data" / "static").mkdir()
            # Hundreds of files, which no server changes.
            for release in model.folder.glob("data/static/*"):
                (folder / "data" / "static" / release.name).symlink_to(release)
        if self.database:
            template = model.database if model else "DEFAULT"
            self._administer(f"CREATE DATABASE {self.database} TEMPLATE {template}")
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
        return mangala(*arguments, env=self.environment, **options)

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


@cache
def _prepared(sqlite):
    """What a first start leaves behind, which takes seconds to make."""
    site = Site(Path(tempfile.mkdtemp(prefix="mangala-test-")), serving=False, sqlite=sqlite)
    atexit.register(shutil.rmtree, site.folder)
    atexit.register(site.close)
    site.shell("from mangala_site import startup as s; s.migrate(); s.publish_static_files()")
    return site

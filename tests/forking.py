"""Runs `mangala` commands as forks of one process that has already imported the libraries.

Each is a process of its own, which reads its own settings. It differs from the real command in
two ways, which save seconds: passwords are hashed cheaply, and bots' workers start on demand.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from functools import cache
from pathlib import Path

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
# None of these may read a setting, start a thread or install Twisted's reactor.
PRELOADED = [
    *("autobahn.twisted.websocket", "twisted.internet.asyncioreactor", "twisted.web.http"),
    *("twisted.internet.endpoints", "channels.routing", "channels.generic.websocket"),
    *("django.contrib.admin", "django.core.management.commands.migrate", "django.test"),
    *("django.db.backends.sqlite3.base", "django.views.generic", "django.views.i18n"),
    *("environ", "filelock", "platformdirs", "prometheus_client", "psutil", "psycopg_pool"),
    *("pytest", "redis", "segno", "servestatic", "games.rules", "mangala_site.cli"),
    *("charset_normalizer", "minify_html", "msgpack", "python_calamine", "xlsxwriter"),
    *("tournaments.systems.fide", "tournaments.systems.swiss"),
]

_turn = threading.Lock()


class Fork:
    """As much of `Popen` as the tests need. Its streams are files, named by their paths."""

    def __init__(self, arguments, *, env, cwd, stdout, stderr, stdin=os.devnull):
        self.args, self.returncode = [str(each) for each in arguments], None
        streams = [str(path) for path in (stdin, stdout, stderr)]
        self.pid = _ask(arguments=self.args, env=env, cwd=str(cwd), streams=streams)

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(pid=self.pid)
        return self.returncode

    def wait(self, timeout=600):
        give_up = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > give_up:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.02)
        return self.returncode

    def send_signal(self, number):
        # Until it has been polled, no other process can have its id.
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(**request):
    with _turn:
        parent = _parent()
        print(json.dumps(request), file=parent.stdin, flush=True)
        return json.loads(parent.stdout.readline())


@cache
def _parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    parent = subprocess.Popen([sys.executable, "-P", __file__], **pipes)
    atexit.register(parent.communicate)
    return parent


def _preload():
    gc.disable()
    sys.path.insert(0, str(MANAGE.parent))
    for name in PRELOADED:
        importlib.import_module(name)
    from django.conf import settings
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    from bots import pool
    from puzzles import shipped

    shipped.by_rating()
    assert not settings.configured
    assert "twisted.internet.reactor" not in sys.modules
    PBKDF2PasswordHasher.iterations = 1
    # Hashing a stored password again would end its owner's sessions.
    PBKDF2PasswordHasher.must_update = lambda self, encoded: False
    started = Future()
    started.set_result(0)
    pool.start = lambda: started
    gc.freeze()
    gc.enable()


def _answer_requests():
    """Returns only in a fork, with what it is to run."""
    for request in map(json.loads, sys.stdin):
        if "pid" in request:
            ended, status = os.waitpid(request["pid"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            return request
        print(json.dumps(answer), flush=True)
    sys.exit()


def _become(arguments, env, cwd, streams):
    for number, (path, mode) in enumerate(zip(streams, "raa", strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv[1:] = arguments
    runpy.run_path(str(MANAGE), run_name="__main__")


if __name__ == "__main__":
    _preload()
    _become(**_answer_requests())

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.forking import MANAGE, Fork

ROOT = MANAGE.parent
MANGALA = [sys.executable, str(MANAGE)]


def mangala(*arguments, env=None, typed=b"", cwd=ROOT, timeout=600, **options):
    """Runs a command to its end: as a fork, unless it has options for `subprocess.run`."""
    command, env = [*map(str, arguments)], env or dict(os.environ)
    if options:
        options |= {"input": typed.decode(), "capture_output": True, "text": True}
        return subprocess.run([*MANGALA, *command], env=env, cwd=cwd, timeout=timeout, **options)
    with tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_bytes(typed)
        fork = Fork(command, env=env, cwd=cwd, stdin=stdin, stdout=stdout, stderr=stderr)
        try:
            status = fork.wait(timeout)
        finally:
            fork.kill()
        return subprocess.CompletedProcess(command, status, stdout.read_text(), stderr.read_text())


def ask(arguments, lines):
    """Feeds a line command objects or raw bytes, and returns its answers."""
    encoded = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
    done = mangala(*arguments, typed=b"\n".join(encoded) + b"\n", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]

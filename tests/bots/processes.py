"""A server's children, as Linux's /proc shows them."""

from contextlib import suppress
from pathlib import Path

import pytest

needs_proc = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="reads Linux's /proc")


def thinkers(server):
    """The bots' workers, the reviews' worker and the table's builder."""
    found = []
    for task in Path(f"/proc/{server.process.pid}/task").glob("*/children"):
        with suppress(OSError):
            for pid in task.read_text().split():
                if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    found.append(int(pid))
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False

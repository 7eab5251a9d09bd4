"""Processes that work for a server: what each does first, and one job in one. No Django here."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

import psutil

Answer = TypeVar("Answer")

_MEMORY_CHECK_S = 0.02


def follow_server() -> None:
    # Ctrl-C reaches the whole process group; the server decides when workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed server cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def be_nicer(steps: int) -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(steps)


def run_apart(
    job: Callable[[], Answer], *, within_s: float, most_bytes: int | None = None
) -> Answer | None:
    """None if the job's process died, outgrew `most_bytes`, or was still at it after `within_s`.

    The job is pickled: a `partial` of a function whose module needs no Django settings.
    """
    # Forking would copy the server's threads' locks and its open connections.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(job, most_bytes, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            deadline_s = time.monotonic() + within_s
            while not ours.poll(_MEMORY_CHECK_S if most_bytes else within_s):
                if time.monotonic() >= deadline_s or _has_outgrown(process.pid, most_bytes):
                    return None
            answer: Answer = ours.recv()
            return answer
        except (EOFError, OSError):
            return None
        finally:
            process.kill()
            process.join()


def _has_outgrown(pid: int | None, most_bytes: int | None) -> bool:
    """Only Linux enforces a limit that a process sets itself."""
    with suppress(psutil.Error):
        return most_bytes is not None and psutil.Process(pid).memory_info().rss > most_bytes
    return False


def _work(job: Callable[[], object], most_bytes: int | None, answer: Connection) -> None:
    follow_server()
    be_nicer(10)
    if most_bytes:
        _limit_memory(most_bytes)
    answer.send(job())


def _limit_memory(most_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        # Running out is expected, and a core dump would keep the job's data.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        most_mapped = psutil.Process().memory_info().vms + most_bytes
        # The host may have set a lower one already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (most_mapped, most_mapped))

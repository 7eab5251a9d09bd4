"""What a process that works for a server does first. It imports nothing of Django."""

import multiprocessing
import os
import signal
import threading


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
    if hasattr(os, "nice"):
        os.nice(steps)

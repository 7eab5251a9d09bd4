"""What runs in a thinking process. The server imports this without loading numba."""

import multiprocessing
import os
import random
import signal
import threading


def prepare() -> None:
    # Ctrl-C reaches the whole process group; the server decides when workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    from bots.choice import warm_up

    warm_up()
    if hasattr(os, "nice"):
        os.nice(5)


def _exit_with_parent() -> None:
    """A killed server cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def think(board: tuple[int, ...], side: int, strength: int) -> int:
    from bots.choice import choose_pit

    return choose_pit(board, side, strength, random.Random())

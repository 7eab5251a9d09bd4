import time


def let_others_run() -> None:
    """Call at each step of a long computation in a server.

    Otherwise a move waits 5 ms for the interpreter after each of its many database calls.
    """
    time.sleep(0)

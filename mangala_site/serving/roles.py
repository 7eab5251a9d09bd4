"""The two halves of a server. With workers, they have the first and their supervisor the second."""

import os
import socket
import threading
from collections.abc import Callable

from bots import runner
from live import sharing
from mangala_site import addresses
from mangala_site.backups import schedule


def serve(listener: socket.socket, *, on_ready: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl-C. `on_ready` is called on the running loop."""
    # The server first, since it chooses Twisted's reactor.
    from live.adapter.server import SiteServer
    from mangala_site.asgi import application, start_background_work

    host, port = listener.getsockname()[:2]
    if addresses.is_everywhere(host):
        sharing.note_listening_everywhere(host, port)

    def ready() -> None:
        start_background_work()
        on_ready()

    SiteServer(application, listener, on_ready=ready).run()


def look_after_machine() -> None:
    runner.start_solver()
    schedule.start()


def exit_soon() -> None:
    """Python waits for every thread, and that of a request which was cut off never ends.

    It waits for the stopped event loop, or for a service that hangs.
    """
    last_resort = threading.Timer(1, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()

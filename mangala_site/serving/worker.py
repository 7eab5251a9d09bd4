"""One of the server processes of `serve --workers`. It inherits the port and a line."""

import asyncio
import signal
import socket
import sys

import django

from live import garbage

# On the line, before any call: the worker listens.
READY = b"r"


def _stop_without_supervisor(listening: asyncio.Task[None]) -> None:
    if not listening.cancelled():
        signal.raise_signal(signal.SIGTERM)


def main(listener: socket.socket, end: socket.socket) -> None:
    garbage.share_one_heap()
    django.setup()
    from django.db import connection

    from bots.keeper import keeper
    from hosting import current
    from live import background, line
    from mangala_site.serving import roles

    def ready() -> None:
        end.sendall(READY)
        line.supervisor = line.Line(end)
        line.supervisor.closed.add_done_callback(_stop_without_supervisor)
        background.repeat(line.check_supervisor, every_s=2)
        keeper.follow_supervisor()

    current.hold()
    connection.close()
    roles.serve(listener, on_ready=ready)
    roles.exit_soon()


if __name__ == "__main__":
    main(*(socket.socket(fileno=int(number)) for number in sys.argv[1:]))

import argparse
import ipaddress
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from bots import pool
from mangala_site import startup

# Far past the protocol's own limit, which gets a coded refusal. This one closes the socket.
MAX_FRAME_BYTES = 64 * 1024


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Prepares the data folder and the database, and runs the site."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default=8000, type=port_number, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        with startup.bind(options["host"], options["port"]) as listener:
            try:
                startup.check_services()
                self._say("Starting Mangala…")
                bots_ready = pool.start()
                startup.migrate()
                startup.publish_static_files()
                # Waiting here is what lets a bot answer at once in the very first game.
                bots_ready.result()
                self._run(listener)
            except KeyboardInterrupt:
                pass
            finally:
                pool.stop()

    def _run(self, listener: socket.socket) -> None:
        # Importing Daphne installs Twisted's reactor, which other commands should not get.
        from daphne.server import Server
        from twisted.internet import reactor as untyped_reactor

        from mangala_site.asgi import application, start_background_work

        reactor: Any = untyped_reactor

        def begin() -> None:
            # Otherwise an oversized frame drops the connection with no close code.
            server.ws_factory.setProtocolOptions(failByDrop=False)
            listener.setblocking(False)
            reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
            start_background_work()
            self._announce(listener)

        server = Server(
            application,
            endpoints=["adopted"],
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=lambda: reactor.callLater(0, begin),
        )
        # Daphne insists on an endpoint, and has no description for a socket that is already bound.
        server.endpoints = []
        server.run()

    def _announce(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        everywhere = ipaddress.ip_address(host).is_unspecified
        shown = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        self._say(f"Mangala is running at http://{shown}:{port}/")
        if everywhere:
            self._say(f"Other devices can use this computer's address with port {port}.")
        self._say(f"Its data folder is {settings.DATA_DIR}. Press Ctrl-C to stop.")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

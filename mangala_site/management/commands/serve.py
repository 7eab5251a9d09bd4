import argparse
import asyncio
import logging
import signal
import socket
import sys
from concurrent.futures import Future
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connection

from bots import pool
from hosting import current
from live import garbage
from mangala_site import addresses, startup
from mangala_site.serving import roles
from mangala_site.serving.supervisor import StartError, supervise

logger = logging.getLogger("mangala_site.server")

MOST_WORKERS = 64


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def worker_count(text: str) -> int:
    if text not in map(str, range(1, MOST_WORKERS + 1)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST_WORKERS}")
    return int(text)


def _require_services() -> None:
    if sys.platform == "win32":
        raise CommandError("--workers needs Linux or macOS. Leave it out to run one process.")
    has = {"DATABASE_URL": connection.vendor == "postgresql", "REDIS_URL": settings.REDIS_URL}
    if missing := [name for name, is_set in has.items() if not is_set]:
        raise CommandError(
            f"Several workers share their games through PostgreSQL and Redis. "
            f"Set {' and '.join(missing)}, or leave out --workers to run one process."
        )


class _Terminated(KeyboardInterrupt):
    """Python exits by SIGINT if a plain one has passed through an `exec`, even if it is caught."""


def _interrupt(number: int, frame: object) -> None:
    raise _Terminated


def _start_bots() -> Future[int]:
    """SIGTERM waits: a worker that is left half started can't be ended, and dies in a traceback."""
    held: list[int] = []
    before = signal.signal(signal.SIGTERM, lambda number, _: held.append(number))
    try:
        return pool.start()
    finally:
        signal.signal(signal.SIGTERM, before)
        if held:
            signal.raise_signal(signal.SIGTERM)


class Command(BaseCommand):
    help = "Prepares the data folder and the database, and runs the site."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default=8000, type=port_number, help="default: %(default)s")
        parser.add_argument(
            "--workers",
            default=1,
            type=worker_count,
            help="server processes; more than one need PostgreSQL and Redis; default: %(default)s",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["workers"] > 1:
            _require_services()
        garbage.share_one_heap()
        # Until the server takes the signal over, it would end this process and leave the workers.
        signal.signal(signal.SIGTERM, _interrupt)
        with (
            startup.bind(options["host"], options["port"]) as listener,
            startup.using_data_folder(),
        ):
            try:
                startup.check_services()
                self._say("Starting Mangala…")
                startup.allow_many_sockets()
                bots_ready = _start_bots()
                startup.migrate()
                current.hold()
                connection.close()
                startup.publish_static_files()
                # Waiting here is what lets a bot answer at once in the very first game.
                bots_ready.result()
                if options["workers"] > 1:
                    self._supervise(listener, options["workers"])
                else:
                    self._serve(listener)
            except KeyboardInterrupt:
                pass
            finally:
                pool.stop()
        logger.info("Stopped")
        roles.exit_soon()

    def _serve(self, listener: socket.socket) -> None:
        def ready() -> None:
            roles.look_after_machine()
            self._announce(listener)

        roles.serve(listener, on_ready=ready)

    def _supervise(self, listener: socket.socket, workers: int) -> None:
        try:
            asyncio.run(supervise(listener, workers, on_ready=lambda: self._announce(listener)))
        except* StartError:
            raise CommandError("A worker did not start. Its reason is above.") from None

    def _announce(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        logger.info(
            "Release %s, on %s, %s Redis",
            settings.RELEASE,
            connection.display_name,
            "with" if settings.REDIS_URL else "without",
        )
        lines = [f"Mangala is running at {addresses.own_url(host, port)}"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        elif addresses.is_everywhere(host):
            lines += addresses.sharing_advice(host, port)
        if not settings.PUBLIC_URL and (urls := addresses.urls_to_share(host, port)):
            lines += addresses.qr_code_lines(urls[0], in_colour=supports_color())
        if settings.BACKUP_DIR:
            lines.append(f"Its nightly backups go to {settings.BACKUP_DIR}.")
        lines.append(f"Its data folder is {settings.DATA_DIR}. Press Ctrl-C to stop.")
        self._say("\n".join(lines))

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

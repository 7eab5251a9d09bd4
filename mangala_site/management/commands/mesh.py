import argparse
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from mangala_site import startup
from mesh.gateway.configuration import ConfigurationError, find_folder
from mesh.text import parse_address


def address(text: str) -> str:
    if found := parse_address(text):
        return found
    raise argparse.ArgumentTypeError(f"{text!r} is not an address of 32 hexadecimal digits")


def seconds(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 86_400):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds from 1 to 86400")
    return int(text)


class Command(BaseCommand):
    help = "Runs the gateway through which members play over the Reticulum mesh."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--config", metavar="FOLDER", help="holds the Reticulum configuration to use")
        add("--node", metavar="ADDRESS", type=address, help="an LXMF propagation node")
        add(
            "--collect-every",
            metavar="SECONDS",
            default=60,
            type=seconds,
            help="how often to ask the node for a playing member's messages; default: %(default)s",
        )
        add(
            "--patience",
            metavar="SECONDS",
            default=120,
            type=seconds,
            help="the longest that a direct delivery is tried; default: %(default)s",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            config = find_folder(options["config"])
            from mesh.gateway import loop, reticulum

            reticulum.check_configuration(config)
        except ConfigurationError as error:
            raise CommandError(str(error)) from None
        except ModuleNotFoundError as error:
            if error.name not in ("RNS", "LXMF"):
                raise
            raise CommandError(
                'The mesh is an extra. Install it with: pip install ".[mesh]"'
            ) from None
        gateway = loop.Loop(config=config, storage=settings.DATA_DIR / "mesh", node=options["node"])
        try:
            with suppress(KeyboardInterrupt), startup.using_data_folder():
                startup.check_services()
                startup.migrate()
                gateway.run(
                    collect_s=options["collect_every"],
                    patience_s=options["patience"],
                    started=self._announce,
                )
        except loop.AnotherGatewayError as error:
            raise CommandError(str(error)) from None
        except PermissionError as error:
            raise CommandError(f"Can't write to {error.filename}: {error.strerror}.") from None

    def _announce(self) -> None:
        self.stdout.write("The mesh gateway is running. Press Ctrl-C to stop.")
        self.stdout.flush()

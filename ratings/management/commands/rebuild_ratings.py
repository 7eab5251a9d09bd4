from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ratings.actions import rebuild


class Command(BaseCommand):
    help = "Computes all ratings and their ledger again, from the games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and fail if any is different"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        ratings, different = rebuild(store=not options["check"])
        summary = f"Ratings: {ratings}. Different from what was stored: {different}."
        if options["check"] and different:
            raise CommandError(summary)
        self.stdout.write(summary)

import json
import signal
from typing import Any

from django.core.management.base import BaseCommand

from puzzles import shipped


class Command(BaseCommand):
    help = "Prints the puzzles that come with the site, a JSON object a line, the easiest first."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if hasattr(signal, "SIGPIPE"):  # so that `| head` ends it quietly
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        for each in shipped.by_rating():
            line = {"id": each.id, "board": each.board, "side": 0, "goal": each.goal}
            line |= {"moves": each.moves, "themes": each.themes, "rating": each.rating}
            self.stdout.write(json.dumps(line))

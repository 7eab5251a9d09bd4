"""What this machine has for the bots, and so which games they can play here."""

import os
import shutil

from django.conf import settings

from bots.engines import Tools
from bots.keeper import table_file
from games.rules.chess.rules import CHESS

# Debian installs Stockfish here, which a service's PATH leaves out.
GAMES_FOLDER = "/usr/games"


def chess_engine() -> str | None:
    """Looked for each time, so that installing one needs no restart."""
    folders = os.pathsep.join([os.environ.get("PATH", os.defpath), GAMES_FOLDER])
    return shutil.which(settings.CHESS_ENGINE, path=folders)


def has_engine(rules_key: str) -> bool:
    return rules_key != CHESS.key or chess_engine() is not None


def tools_for(rules_key: str) -> Tools:
    return Tools(table_file(), chess_engine() if rules_key == CHESS.key else None)

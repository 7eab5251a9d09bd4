"""Keeps a token for each site, in a file that only its owner can read."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

from platformdirs import user_config_path

FORMAT = "mangala-token.1"


def path_for(origin: str) -> Path:
    name = hashlib.sha256(origin.encode()).hexdigest()[:16]
    return user_config_path("mangala-terminal", appauthor=False) / f"{name}.json"


def recall(origin: str) -> str:
    """Empty if there is none, or the file is damaged: a token can be made again."""
    try:
        stored = json.loads(path_for(origin).read_bytes())
        return (
            str(stored["token"]) if (stored["format"], stored["site"]) == (FORMAT, origin) else ""
        )
    except (OSError, ValueError, LookupError, TypeError):
        return ""


def keep(origin: str, token: str) -> None:
    path = path_for(origin)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Private from its first byte, whatever the umask or an earlier file's mode.
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            json.dump({"format": FORMAT, "site": origin, "token": token}, file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def forget(origin: str) -> None:
    path_for(origin).unlink(missing_ok=True)

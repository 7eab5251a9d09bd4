import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANGALA = [sys.executable, str(ROOT / "manage.py")]


def ask(arguments, lines):
    """Feeds a line command objects or raw bytes, and returns its answers."""
    encoded = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
    done = subprocess.run(
        [*MANGALA, *arguments], input=b"\n".join(encoded) + b"\n", capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]

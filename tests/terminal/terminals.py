"""The real command in a pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
import threading
from contextlib import suppress

import pyte

from tests.commands import ROOT
from tests.servers import clean_environment, eventually

# Django is made unimportable, so every test also shows that the client does without it.
LAUNCH = "import sys; sys.modules['django'] = None; from terminal.cli import main; main()"
COMMAND = [sys.executable, "-c", LAUNCH]
KEYS = {
    "enter": "\r",
    # The unambiguous form of the kitty protocol: a bare escape could begin the next key.
    "esc": "\x1b[27u",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "end": "\x1b[F",
}
# Where the list ends and the board's pane begins.
SPLIT = 32


def environment(home, **variables):
    ours = clean_environment(HOME=str(home), XDG_CONFIG_HOME=str(home), PYTHONPATH=str(ROOT))
    for name in ("NO_COLOR", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "COLUMNS", "LINES"):
        ours.pop(name, None)
    return ours | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | variables


def run(home, *arguments, typed="", command=COMMAND, **variables):
    """The command with pipes in place of a terminal."""
    return subprocess.run(
        [*command, *arguments],
        input=typed,
        env=environment(home, **variables),
        cwd=home,
        capture_output=True,
        text=True,
        timeout=120,
    )


class Terminal:
    def __init__(self, home, *arguments, size=(80, 24), command=COMMAND, **variables):
        self.screen, self.written = pyte.Screen(*size), b""
        self._lock = threading.Lock()
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment(home, **variables),
            cwd=home,
            start_new_session=True,
        )
        os.close(theirs)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        stream = pyte.ByteStream(self.screen)
        with suppress(OSError):  # how a pseudo-terminal says that its program has gone
            while chunk := os.read(self._ours, 65536):
                with self._lock:
                    self.written += chunk
                    stream.feed(chunk)

    @property
    def lines(self):
        with self._lock:
            # pyte's own `display` is slow enough to starve the client that it waits for.
            rows = (self.screen.buffer[y] for y in range(self.screen.lines))
            return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

    def text(self, part="all"):
        """In one line, so that it doesn't matter where a sentence was wrapped."""
        columns = {"all": slice(None), "list": slice(SPLIT), "board": slice(SPLIT, None)}[part]
        lines = self.lines if part == "all" else self.lines[1:-2]
        return re.sub(r"[\s│║╎]+", " ", " ".join(line[columns] for line in lines))

    def until(self, check):
        try:
            return eventually(check)
        except AssertionError:
            raise AssertionError("it never happened:\n" + "\n".join(self.lines)) from None

    def sees(self, text, part="all"):
        self.until(lambda: text in self.text(part))
        return self

    def stops_seeing(self, text, part="all"):
        self.until(lambda: text not in self.text(part))
        return self

    def type(self, *keys):
        os.write(self._ours, "".join(KEYS.get(key, key) for key in keys).encode())
        return self

    def find(self, text, part="all"):
        """The column and row where it last appears."""

        def place():
            start = SPLIT if part == "board" else 0
            found = [(line.find(text, start), y) for y, line in enumerate(self.lines)]
            return next((each for each in reversed(found) if each[0] >= 0), None)

        return self.until(place)

    def click_at(self, x, y):
        return self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def click(self, text, part="all"):
        return self.click_at(*self.find(text, part))

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None and not self._reader.is_alive())
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        os.close(self._ours)
        assert b"Traceback" not in self.written, self.written[-6000:].decode(errors="replace")

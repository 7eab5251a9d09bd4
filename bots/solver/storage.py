"""The endgame table's file: a header with a checksum, then a byte for each position."""

import errno
import os
import shutil
import struct
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from math import comb
from pathlib import Path
from typing import BinaryIO

from filelock import BaseFileLock, FileLock

FORMAT = 1
# The magic words, the format, the stones in play, and the CRC-32 of all that follows.
_HEADER = struct.Struct("<16sIII36x")
_MAGIC = b"Mangala endgames"
HEADER_BYTES = _HEADER.size
# The database shares the disk, and must not be the one to find it full.
SPARE_BYTES = 32 * 1024 * 1024

Stamp = tuple[int, int, int]


def table_bytes(stones: int) -> int:
    """How many ways there are to lay up to that many stones in twelve pits."""
    return comb(stones + 12, 12)


@dataclass(frozen=True)
class TableFile:
    folder: Path
    stones: int

    @property
    def path(self) -> Path:
        return self.folder / f"endgames.{FORMAT}-{self.stones}.bin"

    def lock(self) -> BaseFileLock:
        """Held while building. The system releases it when its holder dies."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path.with_suffix(".lock"))

    def stamp(self) -> Stamp | None:
        """Changes whenever the file does, and costs no reading."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def is_sound(self) -> bool:
        try:
            with self.path.open("rb") as file:
                return self.checks_out(file)
        except OSError:
            return False

    def checks_out(self, file: BinaryIO) -> bool:
        if os.fstat(file.fileno()).st_size != HEADER_BYTES + table_bytes(self.stones):
            return False
        header, checksum = file.read(HEADER_BYTES), 0
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
        return header == _HEADER.pack(_MAGIC, FORMAT, self.stones, checksum)

    def make_room(self) -> None:
        """Removes a damaged table and a killed build's draft. Hold the lock."""
        for path in (self.path, self.path.with_suffix(".part")):
            path.unlink(missing_ok=True)
        needed = table_bytes(self.stones) + SPARE_BYTES
        if shutil.disk_usage(self.folder).free < needed:
            raise OSError(errno.ENOSPC, f"it needs {needed // 10**6} MB of free disk space")

    def write(self, values: memoryview) -> None:
        """The file gets its name only once all of it is on the disk. Hold the lock."""
        draft = self.path.with_suffix(".part")
        try:
            with draft.open("wb") as file:
                file.write(_HEADER.pack(_MAGIC, FORMAT, self.stones, zlib.crc32(values)))
                file.write(values)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def promise(self, ready_at_s: float | None) -> None:
        """Tells every process that shares the folder when the build should end."""
        note = self.path.with_suffix(".due")
        with suppress(OSError):
            if ready_at_s is None:
                note.unlink()
            else:
                note.write_text(str(round(ready_at_s)))

    def promised_in_s(self) -> float | None:
        try:
            return int(self.path.with_suffix(".due").read_text()) - time.time()
        except (OSError, ValueError):
            return None

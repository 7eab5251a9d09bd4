"""The backup file: a zip of `manifest.json`, and a file of JSON lines for each table."""

import hashlib
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError

FORMAT = "mangala-backup.1"
_MANIFEST = "manifest.json"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError),
    # What zipfile and json raise when a header or the manifest says something absurd.
    *(ValueError, KeyError, TypeError, AttributeError, NotImplementedError, RuntimeError),
)


@dataclass(frozen=True)
class SavedTable:
    name: str
    columns: list[str]
    rows: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    made_at: str
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: list[SavedTable]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED)

    def add(self, name: str, columns: list[str], lines: Iterable[str]) -> SavedTable:
        digest, rows = hashlib.sha256(), 0
        with self._zip.open(f"{name}.jsonl", "w", force_zip64=True) as member:
            for line in lines:
                data = f"{line}\n".encode()
                member.write(data)
                digest.update(data)
                rows += 1
        return SavedTable(name, columns, rows, digest.hexdigest())

    def describe(self, manifest: Manifest) -> None:
        self._zip.writestr(_MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest)}, indent=1))

    def close(self) -> None:
        self._zip.close()


class Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._zip = archive
        described = json.loads(archive.read(_MANIFEST))
        if (found := described["format"]) != FORMAT:
            raise CommandError(
                f"This backup's format is {found!r}, and this release reads {FORMAT}."
            )
        self.manifest = Manifest(
            made_at=str(described["made_at"]),
            secret_key=described["secret_key"].strip(),
            migrations=[(str(app), str(name)) for app, name in described["migrations"]],
            tables=[SavedTable(**table) for table in described["tables"]],
        )
        for table in self.manifest.tables:
            with archive.open(f"{table.name}.jsonl") as member:
                if hashlib.file_digest(member, "sha256").hexdigest() != table.sha256:  # type: ignore[call-overload]
                    raise ValueError(f"{table.name} does not match its checksum")

    def rows(self, table: SavedTable) -> Iterator[list[Any]]:
        with self._zip.open(f"{table.name}.jsonl") as member:
            yield from map(json.loads, member)


@contextmanager
def opened(path: Path) -> Iterator[Reader]:
    """Checks the whole file before anything is read from it."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"Can't read {path}: {error.strerror}.") from None
    with file:
        try:
            reader = Reader(zipfile.ZipFile(file))
        except _DAMAGE as error:
            raise CommandError(f"{path} is damaged, or is not a Mangala backup: {error}") from None
        yield reader

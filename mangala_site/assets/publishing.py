"""Writes a release's static files into the data folder, where they are served from."""

import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError
from servestatic.compress import Compressor

from mangala_site.assets.scripts import script_makers
from mangala_site.assets.styles import stylesheet_makers

# Published only as parts of other files. A module at its own address could be run a second time.
_SOURCES = ("css", "inline", "js", "worker")


def publish_static_files() -> None:
    """Whole or not at all, with compressed twins."""
    target = Path(settings.STATIC_ROOT)
    if target.is_dir():
        return
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, "draft")
            _write_files(draft)
            draft.rename(target)
    except OSError as error:
        if not target.is_dir():  # otherwise another process was quicker
            raise CommandError(f"Can't write to {target.parent}: {error.strerror}.") from None


def earlier_static_files() -> list[Path]:
    """Of the two releases before this. A page that is open across an update still imports them."""
    current = Path(settings.STATIC_ROOT)
    others = [each.parent for each in current.parent.glob("*/js") if each.parent != current]
    return sorted(others, key=lambda folder: folder.stat().st_mtime)[-2:]


def published_text(name: str) -> str:
    """Of one of the site's own files, whether or not it has been written yet."""
    if make := _makers().get(name):
        return make()
    return (settings.ASSET_DIR / "static" / name).read_text(encoding="utf-8")


def _makers() -> dict[str, Callable[[], str]]:
    return script_makers() | stylesheet_makers()


def _write_files(folder: Path) -> None:
    for finder in get_finders():
        for name, storage in finder.list([]):
            if Path(name).parts[0] not in _SOURCES:
                shutil.copyfile(storage.path(name), _with_parents(folder / name))
    for name, make in _makers().items():
        _with_parents(folder / name).write_bytes(make().encode())

    def compress(path: Path) -> None:
        # Brotli is slow, and Django's admin has few visitors and large files.
        brotli = not path.is_relative_to(folder / "admin")
        compressor = Compressor(use_brotli=brotli, use_zstd=False, quiet=True)
        if compressor.should_compress(path.name):
            compressor.compress(path)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(compress, [path for path in folder.rglob("*") if path.is_file()]))


def _with_parents(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path

"""One stylesheet for each `{% styles %}` tag, with that tag's sources in its order."""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import cache, partial

from django.conf import settings

# A string, or else comments and spaces, with the punctuation around them that needs none.
_FILLER = r"(?:\s|/\*.*?\*/)"
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_SPACING = re.compile(rf"({_STRING})|{_FILLER}*+([{{}};,]){_FILLER}*+|(:) |{_FILLER}++", re.DOTALL)
_TAG = re.compile(r"{% styles (.*?) %}")


def stylesheet_name(sources: Sequence[str]) -> str:
    """As deep as its sources, so addresses of pictures stay true."""
    last = sources[-1].rpartition("/")[2]
    return f"css/joined/{last}-{zlib.crc32(' '.join(sources).encode()):x}.css"


@cache
def stylesheet_makers() -> dict[str, Callable[[], str]]:
    """What makes each published stylesheet, by its name."""
    templates = (settings.ASSET_DIR / "templates").rglob("*.html")
    tags = (tag for path in templates for tag in _TAG.findall(path.read_text(encoding="utf-8")))
    lists = (re.findall('"(.*?)"', tag) for tag in tags)
    return {stylesheet_name(sources): partial(_joined, sources) for sources in lists}


def _joined(sources: list[str]) -> str:
    paths = (settings.ASSET_DIR / f"static/css/{name}.css" for name in sources)
    return squeezed("".join(path.read_text(encoding="utf-8") for path in paths))


def squeezed(code: str) -> str:
    """Only spacing goes. Lightning CSS saves no more, and drops an `:is()` that Safari 15 needs."""
    return _SPACING.sub(lambda found: found[1] or found[2] or found[3] or " ", code).strip()

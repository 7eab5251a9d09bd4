"""A link that is shown for others to open."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=64)
def qr_code(link: str) -> SafeString:
    code = segno.make(link, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, dark="#2a1a10", light="#fffdf8", border=3))


def to_share(link: str) -> dict[str, object]:
    local_only = urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
    return {"link": link, "local_only": local_only, "qr_code": qr_code(link)}

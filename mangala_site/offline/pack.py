"""An edition in one response: the kept pages, and every file that they can ask for.

So a device can't get half of two releases, and a class costs one request a tablet. Each process
makes a pack once.
"""

import gzip
import json
import posixpath
import re
from functools import lru_cache

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, QueryDict
from django.urls import resolve, reverse
from django.utils.translation import get_language

from hosting.current import host
from mangala_site.assets.publishing import published_text
from players.models import BotProfile

# Each page's route, and the others that it stands in for. The worker stores them in this order, and
# takes the last as the sign that it has everything.
KEPT_PAGES: dict[str, tuple[str, ...]] = {
    "learn": (),
    "rules": (),
    "local": (),
    "offline_bot": (),
    "offline_puzzles": ("puzzles", "next_puzzle"),
    "offline": ("home",),
}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_IN_A_PAGE = re.compile(r'="(/static/[^"#]+)')
_RELATIVE = re.compile(r'["`(](\.\.?/[\w./-]+\.(?:js|css|svg))')
_CHESS_PIECES = "/pieces.svg?v=2"


class _Nobody(HttpRequest):
    """The request that kept pages are made for. Templates ask `request.for_keeping`."""

    for_keeping = True

    def __init__(self, address: str) -> None:
        super().__init__()
        self.method, self.user = "GET", AnonymousUser()
        self.path, _, query = address.partition("?")
        self.path_info, self.resolver_match = self.path, resolve(self.path)
        self.GET = QueryDict(query)

    def get_host(self) -> str:
        """Only a link's preview names it, and nobody can link to a copy."""
        return "kept.invalid"


def compressed_pack() -> bytes:
    """In the current language. The handler queues a class, so only the first tablet makes it."""
    bots = tuple((each.name, each.description) for each in BotProfile.objects.order_by("pk"))
    return _make(get_language(), host().stamp, frozenset(host().games_off), bots)


@lru_cache(maxsize=len(settings.LANGUAGES))
def _make(*all_that_it_depends_on: object) -> bytes:
    pages = [
        ([*map(reverse, others), reverse(route)], _answer(reverse(route)))
        for route, others in KEPT_PAGES.items()
    ]
    named = {address for _, html in pages for address in _IN_A_PAGE.findall(html)}
    files = _static_files({each.removeprefix(settings.STATIC_URL) for each in named})
    # static/js/chess/pieces.js names it.
    files[_CHESS_PIECES] = [_TYPES[".svg"], _answer(_CHESS_PIECES)]
    linked = [host().logo_url] if host().logo_name else []
    pack = {"files": dict(sorted(files.items())), "pages": pages, "linked": linked}
    return gzip.compress(json.dumps(pack, ensure_ascii=False, separators=(",", ":")).encode())


def _answer(address: str) -> str:
    request = _Nobody(address)
    view, arguments, named = resolve(request.path)
    response = view(request, *arguments, **named)
    return str(response.text)


def _static_files(named: set[str]) -> dict[str, list[str]]:
    """With all that they name in turn: imports, also late ones, workers and pictures."""
    files = {}
    # Its script puts this name together.
    wanted = named | {"older/stand_ins.css"}
    while wanted:
        name = wanted.pop()
        address, suffix = settings.STATIC_URL + name, posixpath.splitext(name)[1]
        if address in files or suffix not in _TYPES:
            continue
        text = published_text(name)
        files[address] = [_TYPES[suffix], text]
        for relative in _RELATIVE.findall(text):
            wanted.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative)))
    return files

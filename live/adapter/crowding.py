"""Turns visitors away, with a page that says why, before the process runs out of sockets."""

import logging
import sys
import time
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.html import format_html, format_html_join
from twisted.internet.protocol import Protocol

logger = logging.getLogger(__name__)

# Daphne waits with select() on Windows, which fails on any more and stops the server.
WINDOWS_SOCKETS = 512
# Room for the database, for files, and for those who are being turned away.
RESERVE = 64
WARN_EVERY_S = 60


def most_sockets() -> int:
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if allowed == resource.RLIM_INFINITY else allowed


class Door:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._warned_s = -float("inf")

    def room(self) -> int:
        return most_sockets() - RESERVE - len(self._reactor.getReaders())

    def turn_away(self) -> Protocol | None:
        """None closes the connection without a word, when there is no room even for that."""
        if time.monotonic() - self._warned_s > WARN_EVERY_S:
            self._warned_s = time.monotonic()
            logger.warning(
                "This system allows %d sockets. New connections are refused until some close.",
                most_sockets(),
            )
        return _Full(self._reactor) if self.room() > -RESERVE // 2 else None


class _Full(Protocol):
    """It answers once it is asked: closing with a request unread would discard the answer."""

    transport: Any

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor

    def connectionMade(self) -> None:
        self._reactor.callLater(2, self.transport.abortConnection)

    def dataReceived(self, data: bytes) -> None:
        self.transport.write(_answer())
        self.transport.loseConnection()


@cache
def _answer() -> bytes:
    """In every language, and needing no other file."""
    texts = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            title = translation.gettext("The site is full just now")
            text = translation.gettext("Your games are safe. Try again in a moment.")
            texts.append((language, title, text))
    body = format_html(
        '<!doctype html><meta name="viewport" content="width=device-width">'
        '<meta http-equiv="refresh" content="15"><meta name="color-scheme" content="light dark">'
        '<title>Mangala</title><body style="font: 1.25rem system-ui; text-align: center">{}',
        format_html_join("", '<div lang="{}"><h1>{}</h1><p>{}</p></div>', texts),
    ).encode()
    return (
        b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/html; charset=utf-8\r\n"
        b"Retry-After: 15\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
    )

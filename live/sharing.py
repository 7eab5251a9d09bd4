"""A link that is shown for others to open."""

import time
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.safestring import SafeString, mark_safe

from live import network

# A laptop may join the network, or change it, after the server has started.
ADDRESS_KEPT_S = 5

_everywhere: tuple[str, int] | None = None


def note_listening_everywhere(host: str, port: int) -> None:
    global _everywhere
    _everywhere = host, port


def shared_host(request: HttpRequest) -> str:
    """The request's, unless that is `localhost` and other devices can reach this server too."""
    asked = request.get_host()
    name, port = split_domain_port(asked)
    if _everywhere is None or request.is_secure() or not _is_this_computer(name.strip("[]")):
        return asked
    # Behind a container's or a tunnel's port, this process doesn't know the way in.
    if int(port or 80) != _everywhere[1] or not _is_this_computer(request.META["REMOTE_ADDR"]):
        return asked
    for address in _own_addresses(_everywhere[0], time.monotonic() // ADDRESS_KEPT_S):
        host = network.host_and_port(address, _everywhere[1])
        if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return host
    return asked


def shared_link(request: HttpRequest, path: str) -> str:
    return f"{request.scheme}://{shared_host(request)}{path}"


@lru_cache(maxsize=1)
def _own_addresses(listening_on: str, period: float) -> list[str]:
    return network.own_addresses(ip_address(listening_on).version)


def _is_this_computer(name: str) -> bool:
    try:
        return ip_address(name).is_loopback or ip_address(name).is_unspecified
    except ValueError:
        return name == "localhost"


@lru_cache(maxsize=64)
def qr_code(link: str) -> SafeString:
    code = segno.make(link, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, dark="#2a1a10", light="#fffdf8", border=3))


def to_share(link: str) -> dict[str, object]:
    local_only = _is_this_computer(urlsplit(link).hostname or "")
    return {"link": link, "local_only": local_only, "qr_code": qr_code(link)}

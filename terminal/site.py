"""A site's address, and its HTTP routes."""

import ipaddress
import re
import ssl
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from terminal.proxies import proxy_for
from terminal.wire import Message, decode, printable

ANSWER_WITHIN_S = 8
LONGEST_ANSWER = 1 << 20


class RefusedError(Exception):
    """The site's code, or one of ours for a request that it never answered."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code)
        self.code, self.detail = code, detail


def origin_of(address: str) -> str:
    """The site that any of its links belongs to. Raises ValueError for what is no address."""
    address = address.strip()
    parts = urlsplit(address if "://" in address else f"//{address}")
    host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    if parts.scheme not in ("", "http", "https") or not re.fullmatch(r"[a-z0-9_.:-]+", host):
        raise ValueError(address)
    # Only a public name is likely to have a certificate.
    public = "." in host and port in (None, 443) and _number_of(host) is None
    scheme = parts.scheme or ("https" if public else "http")
    suffix = "" if port in (None, {"http": 80, "https": 443}[scheme]) else f":{port}"
    return f"{scheme}://[{host}]{suffix}" if ":" in host else f"{scheme}://{host}{suffix}"


def _number_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class _StayPut(HTTPRedirectHandler):
    """urllib would hand the token to wherever a redirect leads."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


@dataclass(frozen=True)
class Site:
    origin: str
    token: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.origin).netloc

    @property
    def is_local(self) -> bool:
        """Then no proxy could reach it."""
        name = urlsplit(self.origin).hostname or ""
        number = _number_of(name)
        return number.is_loopback if number else name == "localhost"

    @property
    def proxy(self) -> str | None:
        try:
            return None if self.is_local else proxy_for(self.origin)
        except ValueError:
            raise RefusedError("bad_proxy") from None

    @property
    def socket_address(self) -> str:
        return f"ws{self.origin.removeprefix('http')}/api/v1/socket/"

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def link_to(self, game_id: str) -> str:
        return f"{self.origin}/game/{game_id}/"

    def me(self) -> Message:
        found = self._ask("me/")
        if found.get("type") != "me":
            raise RefusedError("not_mangala")
        return found

    def players(self, name: str) -> Message:
        return self._ask(f"players/?{urlencode({'name': name})}")

    def player(self, player_id: int) -> Message:
        return self._ask(f"player/{player_id}/")

    def player_at(self, address: str) -> Message:
        return self._ask("mesh/player/", {"address": address})

    def new_game(
        self, opponent_id: int | None, rules: str, clock: str, sets: int = 1, rated: bool = False
    ) -> Message:
        path = f"games/new/?with={opponent_id or 'link'}"
        terms = {"rules": rules, "clock": clock, "sets": str(sets)}
        return self._ask(path, terms | ({"rated": "true"} if rated else {}))

    def bots(self) -> Message:
        return self._ask("bots/")

    def bot_game(self, rules: str, level: str, clock: str) -> Message:
        return self._ask("games/bot/", {"rules": rules, "level": level, "clock": clock})

    def rematch(self, game_id: str) -> Message:
        return self._ask(f"game/{game_id}/rematch/", {})

    def _ask(self, path: str, form: dict[str, str] | None = None) -> Message:
        body = None if form is None else urlencode(form).encode()
        request = Request(f"{self.origin}/api/v1/{path}", body, self.headers)
        proxies = {request.type: proxy} if (proxy := self.proxy) else {}
        opener = build_opener(_StayPut, ProxyHandler(proxies))
        try:
            with opener.open(request, timeout=ANSWER_WITHIN_S) as response:
                return decode(response.read(LONGEST_ANSWER))
        except HTTPError as error:
            with error:
                raise _refusal_in(error) from None
        except (OSError, HTTPException) as error:
            cause = error.reason if isinstance(error, URLError) else error
            untrusted = isinstance(cause, ssl.SSLCertVerificationError)
            raise RefusedError("bad_certificate" if untrusted else "disconnected") from None
        except ValueError:
            raise RefusedError("not_mangala") from None


def _refusal_in(answer: HTTPError) -> RefusedError:
    if code := answer.headers.get("Mangala-Refusal"):
        return RefusedError(code)
    if answer.code == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return RefusedError("proxy_refused")
    location = answer.headers.get("Location", "")
    if location.startswith(("http://", "https://")):
        return RefusedError("moved", printable(location).partition("/api/v1/")[0])
    return RefusedError("unavailable" if answer.code >= 500 else "not_mangala")

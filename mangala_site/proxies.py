"""Believes the site's own proxies, and nobody else, about who is asking and how."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address
from typing import Any

Networks = Sequence[IPv4Network | IPv6Network]


class BehindProxies:
    """ASGI middleware. Rate limits need the visitor's address, and redirects the scheme."""

    def __init__(self, application: Any, trusted: Networks) -> None:
        self._application, self._trusted = application, trusted

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope.get("client") and self._is_proxy(scope["client"][0]):
            scope = {**scope, "client": (self._visitor(scope), 0)}
            if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self._application(scope, receive, send)

    def _visitor(self, scope: dict[str, Any]) -> str:
        """Each proxy appends whom it heard from. What lies further left, the visitor made up."""
        address: str = scope["client"][0]
        for hop in reversed(_values(scope, b"x-forwarded-for")):
            try:
                address = str(ip_address(hop))
            except ValueError:
                break
            if not self._is_proxy(address):
                break
        return address

    def _is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self._trusted)


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]

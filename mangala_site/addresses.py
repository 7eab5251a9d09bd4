"""The addresses that `serve` prints."""

import socket
from ipaddress import ip_address

import psutil

# Containers, virtual machines and tunnels, which a classroom's phones are unlikely to reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def is_everywhere(host: str) -> bool:
    return ip_address(host).is_unspecified


def own_url(host: str, port: int) -> str:
    return _url("localhost" if is_everywhere(host) else host, port)


def sharing_advice(host: str, port: int) -> list[str]:
    urls = [_url(each, port) for each in _network_addresses(ip_address(host).version)]
    if not urls:
        return [
            f"This computer is on no network yet. Once it is, share its address and port {port}."
        ]
    return [
        f"Share this address, and use it here too: {urls[0]}",
        *(f"On this computer's other networks: {url}" for url in urls[1:]),
    ]


def _network_addresses(version: int) -> list[str]:
    """Read from the interfaces, so that it needs no internet. The likeliest comes first."""
    family = socket.AF_INET if version == 4 else socket.AF_INET6
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        if name in running
        for address in (ip_address(each.address) for each in entries if each.family == family)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

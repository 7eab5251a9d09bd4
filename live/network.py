"""Where other devices find this computer. Nothing is sent to learn it."""

import socket
from ipaddress import ip_address

import psutil

# Containers, virtual machines and tunnels, which a classroom's phones are unlikely to reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox"),
    *("tun", "utun", "wg", "tailscale", "zerotier", "bluetooth"),
)


def own_addresses(version: int) -> list[str]:
    """Read from the interfaces, so that it needs no internet. The likeliest comes first."""
    family = socket.AF_INET if version == 4 else socket.AF_INET6
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        # Windows may call a virtual network "Ethernet 2", but its host is still number 1 on it.
        (
            name.lower().startswith(_VIRTUAL),
            address.packed[-1] == 1,
            not address.is_private,
            address,
        )
        for name, entries in psutil.net_if_addrs().items()
        if name in running
        for address in (ip_address(each.address) for each in entries if each.family == family)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [str(address) for *_, address in sorted(found)]


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

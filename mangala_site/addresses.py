"""The addresses that `serve` prints."""

from io import StringIO
from ipaddress import ip_address

import segno

from live import network


def is_everywhere(host: str) -> bool:
    return ip_address(host).is_unspecified


def own_url(host: str, port: int) -> str:
    return _url("localhost" if is_everywhere(host) else host, port)


def urls_to_share(host: str, port: int) -> list[str]:
    if is_everywhere(host):
        return [_url(each, port) for each in network.own_addresses(ip_address(host).version)]
    return [] if ip_address(host).is_loopback else [_url(host, port)]


def sharing_advice(host: str, port: int) -> list[str]:
    urls = urls_to_share(host, port)
    if not urls:
        return [
            f"This computer is on no network yet. Once it is, share its address and port {port}."
        ]
    return [
        f"Share this address, and use it here too: {urls[0]}",
        *(f"On this computer's other networks: {url}" for url in urls[1:]),
    ]


def qr_code_lines(url: str, *, in_colour: bool) -> list[str]:
    """The blocks are the code's light parts, so without colours it suits a dark terminal."""
    drawing = StringIO()
    segno.make(url, error="m", micro=False).terminal(drawing, border=2, compact=True)
    white_on_black = "\x1b[97;40m{}\x1b[0m" if in_colour else "{}"
    return [white_on_black.format(line) for line in drawing.getvalue().splitlines()]


def _url(host: str, port: int) -> str:
    return f"http://{network.host_and_port(host, port)}/"

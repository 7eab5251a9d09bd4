"""The one proxy for requests and the socket, whose libraries would each choose their own."""

from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass


def proxy_for(origin: str) -> str | None:
    """Spelt so that both libraries read it alike. Raises ValueError for one that they would not."""
    site = urlsplit(origin)
    setting = getproxies().get(site.scheme, "").strip()
    if not setting or proxy_bypass(site.netloc):
        return None
    proxy = urlsplit(setting if "://" in setting else f"http://{setting}")
    # urllib can't speak SOCKS, nor TLS within TLS.
    schemes = ("http",) if site.scheme == "https" else ("http", "https")
    if proxy.scheme not in schemes or not proxy.hostname:
        raise ValueError("not an HTTP proxy")
    login = f"{proxy.username}:{proxy.password}@" if proxy.username and proxy.password else ""
    host = proxy.hostname.encode("idna").decode()
    port = proxy.port or {"http": 80, "https": 443}[proxy.scheme]
    return f"{proxy.scheme}://{login}{f'[{host}]' if ':' in host else host}:{port}"

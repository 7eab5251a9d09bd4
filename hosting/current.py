"""The host's settings, which a server holds in memory and other processes read when they ask."""

from collections.abc import Iterable

from hosting.models import ONLY_ROW, SiteSettings
from live import background
from live.database import in_thread
from live.prepared import prepared

REFRESH_S = 2

_held: SiteSettings | None = None


def host() -> SiteSettings:
    """Shared between threads, so don't change it."""
    return _held or _read()


def host_if_held() -> SiteSettings:
    """Never asks the database, for a page that says that the database has failed."""
    return _held or SiteSettings()


def hold() -> None:
    """A server calls this before it listens, so that no request has to ask the database."""
    global _held
    _held = _read()


def refresh() -> None:
    if _held:
        hold()


def start() -> None:
    async def follow_settings() -> None:
        await in_thread(refresh)

    background.repeat(follow_settings, every_s=REFRESH_S)


def _read() -> SiteSettings:
    return next(iter(_stored()), None) or SiteSettings()


@prepared
def _stored() -> Iterable[SiteSettings]:
    return SiteSettings.objects.defer("logo").filter(pk=ONLY_ROW)

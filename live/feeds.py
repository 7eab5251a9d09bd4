"""A feed is a kind of state that sockets can follow, one key at a time."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from live.wire import Message


@dataclass(frozen=True, eq=False)
class Feed:
    name: str
    load: Callable[[Collection[str]], Mapping[str, Message]]
    """Whole messages by key, read from the record. Unknown keys are left out."""
    versions: Callable[[Collection[str]], Mapping[str, int]] | None = None
    """For messages that carry a rising `version`: a cheaper way to poll than `load`."""
    poll_s: float = 1
    poll_all: bool = False
    """Check every key at each poll and not a share of them. `versions` must be cheap for this."""
    about: str | None = None
    """What a key names before any colon. Feeds about one thing share a subscription to it.

    None for a feed that nobody announces.
    """
    is_calm: Callable[[str], bool] = lambda text: False
    """Whether a page that has this state can do with a slow heartbeat."""

    def subject(self, key: str) -> str:
        return f"{self.about}.{key.partition(':')[0]}"


def always(text: str) -> bool:
    return True

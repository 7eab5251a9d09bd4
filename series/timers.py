"""The loops that end the breaks between sets."""

from games import uptime
from live.peers import sweep
from series import matches


def start() -> None:
    sweep(_end_due_breaks, every_s=0.5)
    sweep(_end_breaks_of_the_parted, every_s=2)


async def _end_due_breaks() -> None:
    await uptime.act(matches.end_due_breaks)


async def _end_breaks_of_the_parted() -> None:
    await uptime.act(matches.end_breaks_of_the_parted)

"""The loops that end the breaks between sets, in every server process."""

from games import uptime
from live import background
from series import matches


def start() -> None:
    background.repeat(_end_due_breaks, every_s=0.5)
    background.repeat(_end_breaks_of_the_parted, every_s=2)


async def _end_due_breaks() -> None:
    await uptime.act(matches.end_due_breaks)


async def _end_breaks_of_the_parted() -> None:
    await uptime.act(matches.end_breaks_of_the_parted)

"""The loop that ends the breaks between sets, in every server process."""

from games import uptime
from live import background
from series import matches


def start() -> None:
    background.repeat(_end_due_breaks, every_s=0.25)


async def _end_due_breaks() -> None:
    await uptime.act(matches.end_due_breaks)

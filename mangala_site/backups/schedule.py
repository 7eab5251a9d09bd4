"""Has each night's backup made by a process of its own, which takes no time from the games."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable

import django
from django.conf import settings
from django.utils import timezone

from live import background
from live.workers import be_nicer
from mangala_site.backups import notes

LOOK_EVERY_S = 60
RETRY_AFTER_S = 30 * 60
COMMAND = [sys.executable, "-P", "-m", __name__]
# The process's status when it has failed and has itself said why. A traceback gives 1.
FAILED_AND_TOLD = 3


def start() -> None:
    from mangala_site.backups.nightly import is_due

    retry_at_s = 0.0

    async def keep_backups() -> None:
        nonlocal retry_at_s
        # In a thread, since the folder may be on a slow network.
        if time.monotonic() < retry_at_s or not await asyncio.to_thread(is_due, timezone.now()):
            return
        if not await back_up_in_a_process(lambda: background.note_progress(keep_backups)):
            retry_at_s = time.monotonic() + RETRY_AFTER_S

    if settings.BACKUP_DIR:
        background.repeat(keep_backups, every_s=LOOK_EVERY_S)


async def back_up_in_a_process(while_waiting: Callable[[], None]) -> bool:
    """False if it failed."""
    same_code = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # A session of its own, or on Windows a group, or Ctrl-C would end it in a traceback.
    apart = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    child = await asyncio.to_thread(
        subprocess.Popen, COMMAND, env=same_code, start_new_session=True, creationflags=apart
    )
    try:
        while child.poll() is None:
            while_waiting()
            await asyncio.sleep(0.25)
    finally:
        child.kill()
    if child.returncode not in (0, FAILED_AND_TOLD):
        notes.note_failure(f"Its process ended with status {child.returncode}.")
    return child.returncode == 0


if __name__ == "__main__":
    be_nicer(10)
    django.setup()
    from mangala_site.backups.nightly import back_up

    sys.exit(0 if back_up(timezone.now()) else FAILED_AND_TOLD)

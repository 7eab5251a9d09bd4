"""A turn is held while its player's server process is lost: no clock runs, and no wait."""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from redis import RedisError

from games.deadlines import Deadline
from games.models import Game
from live.peers import peers
from players import presence

# A page's pause, its new socket and its game, on a slow network.
FINDING_ANOTHER = timedelta(seconds=2)


def hold_turn(game: Game, *, since: datetime, until: datetime) -> None:
    if clock := game.running_clock:
        game.remaining0_ms, game.remaining1_ms = clock.stop(game.seat_to_move, since)
    game.turn_starts_at = until


def hold_if_cut_off(game: Game, deadline: Deadline, now: datetime) -> bool:
    """For a deadline that has come before anyone knows whether the mover's process is lost."""
    if deadline.kind not in ("flag", "first_move"):
        return False
    for boot_id, silent_s in peers.overdue(time.monotonic()).items():
        since = now - timedelta(seconds=silent_s)
        # A turn that starts any later has been held already.
        if since < deadline.at and game.turn_starts_at < since + FINDING_ANOTHER:
            with suppress(RedisError):
                if game.device_owner(game.seat_to_move).pk in presence.heard_by(boot_id):
                    hold_turn(game, since=since, until=now + FINDING_ANOTHER)
                    return True
    return False

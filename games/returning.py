"""Stops the clocks of a lost process's players until they have had the time to reach another."""

import asyncio
import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games import uptime
from games.actions.storing import lock_game, store
from games.actions.timing import RECONNECTING
from games.holding import FINDING_ANOTHER, hold_turn
from games.models import Game
from live import background
from live.database import in_thread
from live.outages import is_outage
from live.peers import CALL_EVERY_S, peers
from players import presence

logger = logging.getLogger(__name__)


def start() -> None:
    peers.on_loss = lambda boot_id, silent_s: background.spawn(_try_to_spare(boot_id, silent_s))


async def _try_to_spare(boot_id: str, silent_s: float) -> None:
    try:
        await _spare_players_of(boot_id, silent_s)
    except Exception as error:
        if not is_outage(error):
            raise
        logger.warning("The clocks of a lost process's players were not stopped: %s", error)


async def _spare_players_of(boot_id: str, silent_s: float) -> None:
    noticed_at = timezone.now()
    since = noticed_at - timedelta(seconds=silent_s)
    player_ids = frozenset(await in_thread(presence.heard_by, boot_id))
    until = noticed_at + FINDING_ANOTHER + len(player_ids) * RECONNECTING
    # Until they are back, since turns pass to them meanwhile, and the lost process may have led.
    while player_ids and timezone.now() < until:
        if peers.leads():
            for game_id in await in_thread(games_waiting_for, player_ids, until):
                span = {"since": since, "until": until}
                await uptime.act(hold_clock, game_id=game_id, player_ids=player_ids, **span)
            player_ids -= await in_thread(presence.heard_since, noticed_at)
        await asyncio.sleep(CALL_EVERY_S)


def games_waiting_for(player_ids: Collection[int], until: datetime) -> list[str]:
    """The most urgent first."""
    games = Game.objects.active().exclusive().filter(turn_starts_at__lt=until)
    columns = ("pk", "turn", "sharing_seat", "player0", "player1")
    return [
        pk
        for pk, turn, sharing_seat, *seated in games.order_by("deadline_at").values_list(*columns)
        if any(seated[seat] in player_ids for seat in (turn, sharing_seat) if seat is not None)
    ]


@transaction.atomic
def hold_clock(
    *, game_id: str, player_ids: Collection[int], since: datetime, until: datetime, now: datetime
) -> None:
    """Safe to repeat."""
    game = lock_game(game_id)
    if game.status != Game.Status.ACTIVE or game.paused or game.turn_starts_at >= until:
        return
    if game.device_owner(game.seat_to_move).pk in player_ids:
        hold_turn(game, since=since, until=until)
        store(game, now)

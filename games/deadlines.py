"""The next thing that will happen to a game if nobody acts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.conf import settings

from games.models import Game
from games.rules import mesh
from games.rules.protocol import other

INVITATION_LIFETIME = timedelta(days=1)
IDLE_LIFETIME = timedelta(weeks=1)


@dataclass(frozen=True)
class Deadline:
    kind: Literal["first_move", "flag", "absence", "expiry"]
    at: datetime


def next_deadline(game: Game) -> Deadline | None:
    if game.status == Game.Status.FINISHED:
        return None
    if game.over_mesh:
        lifetime = mesh.lifetime(game.rules_key, begun=game.started_at is not None)
        return Deadline("expiry", game.last_action_at + lifetime)
    if game.status == Game.Status.WAITING:
        return Deadline("expiry", game.created_at + INVITATION_LIFETIME)
    if clock := game.running_clock:
        flag = Deadline("flag", clock.flag_at(game.seat_to_move))
        if game.absent_since is None:
            return flag
        gone_at = game.absent_since + timedelta(seconds=settings.ABSENCE_SECONDS)
        return Deadline("absence", gone_at) if gone_at < flag.at else flag
    if game.first_move_ms is not None and not game.both_moved:
        wait = timedelta(milliseconds=game.first_move_ms)
        return Deadline("first_move", game.turn_starts_at + wait)
    return Deadline("expiry", game.turn_starts_at + IDLE_LIFETIME)


def mover_is_absent(game: Game) -> bool:
    """Absence counts on a player's own turn, while a person is there to wait for them."""
    if game.running_clock is None or game.kind == Game.Kind.BOT:
        return False
    seat = game.seat_to_move
    return not game.player_at(seat).online and game.player_at(other(seat)).online

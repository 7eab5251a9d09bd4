"""The next thing that will happen to a game if nobody acts."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.conf import settings

from games.models import Game
from games.rules.protocol import other


@dataclass(frozen=True)
class Deadline:
    kind: Literal["first_move", "flag", "absence", "expiry"]
    at: datetime


def next_deadline(game: Game) -> Deadline | None:
    if game.status == Game.Status.FINISHED:
        return None
    terms = game.terms
    if game.status == Game.Status.WAITING:
        return _expiry(game, game.created_at, terms.answer_within_s)
    if clock := game.running_clock:
        flag = Deadline("flag", clock.flag_at(game.seat_to_move))
        if game.absent_since is None:
            return flag
        gone_at = game.absent_since + timedelta(seconds=settings.ABSENCE_SECONDS)
        return Deadline("absence", gone_at) if gone_at < flag.at else flag
    unmoved = not (game.both_moved or game.paused) and game.turn != terms.bot_seat
    if game.first_move_ms is not None and unmoved:
        wait = timedelta(milliseconds=game.first_move_ms)
        return Deadline("first_move", game.turn_starts_at + wait)
    idle_since = game.last_action_at if terms.offers_defer_expiry else game.turn_starts_at
    return _expiry(game, idle_since, terms.move_within_s)


def _expiry(game: Game, since: datetime, within_s: int) -> Deadline:
    at = since + timedelta(seconds=within_s)
    return Deadline("expiry", max(at, game.spared_until or at))


def mover_is_absent(game: Game) -> bool:
    """Absence counts on a player's own turn, while a person is there to wait for them."""
    if not (game.terms.absence_loses and game.running_clock):
        return False
    seat = game.seat_to_move
    return not game.player_at(seat).online and game.player_at(other(seat)).online

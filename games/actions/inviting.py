"""Invitations: games that wait for whoever opens their link."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction

from games.actions.playing import leave
from games.actions.starting import (
    begin_accepted,
    is_busy,
    is_waiting,
    new_game,
    require_challenger_online,
)
from games.actions.storing import finish, lock_game, read_game, require_seat, store
from games.clock import TimeControl
from games.models import Game
from games.rules.mangala import MANGALA
from games.signals import player_moved_on
from live.refusals import RefusedError
from players.actions import lock_players, require_may_play
from players.models import Player


@transaction.atomic
def invite_friend(
    *,
    host: Player,
    time_control: TimeControl | None,
    now: datetime,
    rules_key: str = MANGALA.key,
    kind: str = Game.Kind.FRIEND,
) -> Game:
    """A game whose second seat goes to whoever opens its link first."""
    require_may_play(*lock_players(host.pk).values(), now=now)
    game = new_game(host, kind, rules_key, time_control, 0, now)
    store(game, now)
    if not game.at_leisure:
        player_moved_on.send(Game, player_id=host.pk, now=now)
    return game


@transaction.atomic
def accept_invitation(
    *, game_id: str, player_id: int, now: datetime, leaving: str | None = None
) -> Game:
    """`leaving` is a game that the player gives up for this one, and only if they get the seat."""
    opponent = lock_players(player_id, read_game(game_id).player0_id)[player_id]
    game = lock_game(game_id)
    if game.seat_of(player_id) is not None:
        return game  # a second press, or the host's own
    _require_open(game, now)
    require_challenger_online(game, game.player0)
    if leaving:
        with suppress(RefusedError):  # it ended by itself just now
            leave(game_id=leaving, player_id=player_id, now=now)
    if game.time_control and is_busy(game.player0_id):
        raise RefusedError("host_busy")
    begin_accepted(game, opponent, now=now)
    return game


@transaction.atomic
def cancel_invitation(*, game_id: str, player_id: int, now: datetime) -> None:
    game = lock_game(game_id)
    require_seat(game, player_id)
    _require_open(game, now)
    finish(game, Game.Ending.ABORTED, winner=None, now=now)


def _require_open(game: Game, now: datetime) -> None:
    if game.player1:
        raise RefusedError("seat_taken")
    if not is_waiting(game, now):
        raise RefusedError("invitation_closed")

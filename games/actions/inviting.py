"""Invitations: games that wait for whoever opens their link."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction

from games import hooks
from games.actions.playing import leaving_for_another
from games.actions.starting import (
    begin_accepted,
    is_busy,
    is_waiting,
    new_game,
    require_challenger_online,
)
from games.actions.storing import finish, lock_game, read_game, require_seat, store
from games.actions.switches import require_game_on
from games.clock import TimeControl
from games.models import Game
from games.rules.mangala import MANGALA, Position
from games.terms import usual_terms
from live.refusals import Refusal, RefusedError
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
    sets: int = 1,
    rated: bool = False,
    set_up: Position | None = None,
) -> Game:
    """A game whose second seat goes to whoever opens its link first. The host has seat 0."""
    require_game_on(rules_key)
    require_may_play(*lock_players(host.pk).values(), now=now)
    rated = rated and (host.is_member or host.is_pupil)
    terms = usual_terms(kind, time_control, invited=True, sets=sets, rated=rated)
    if set_up:
        terms = terms.starting_from(set_up)
    game = new_game(host, kind, rules_key, terms, set_up.side if set_up else 0, now)
    store(game, now)
    if not game.terms.at_leisure:
        hooks.players_moved_on(player_ids=[host.pk], now=now)
    return game


@transaction.atomic
def accept_invitation(
    *, game_id: str, player_id: int, now: datetime, leaving: str | None = None
) -> Game:
    """`leaving` is a game that the player gives up for this one, and only if they get the seat."""
    opponent = lock_players(player_id, read_game(game_id).player0_id)[player_id]
    if leaving and leaving < game_id:
        with suppress(RefusedError):
            lock_game(leaving)  # games are locked in order of id
    game = lock_game(game_id)
    if game.seat_of(player_id) is not None:
        return game  # a second press, or the host's own
    _require_open(game, now)
    require_challenger_online(game, game.player0)
    with leaving_for_another(game_id=leaving, player_id=player_id, now=now):
        if game.terms.exclusive and is_busy(game.player0_id):
            raise RefusedError(Refusal.HOST_BUSY)
        game.player1 = opponent
        begin_accepted(game, player_id, now=now)
    return game


@transaction.atomic
def cancel_invitation(*, game_id: str, player_id: int, now: datetime) -> None:
    game = lock_game(game_id)
    require_seat(game, player_id)
    _require_open(game, now)
    finish(game, Game.Ending.ABORTED, winner=None, now=now)


def _require_open(game: Game, now: datetime) -> None:
    if game.player1:
        raise RefusedError(Refusal.SEAT_TAKEN)
    if not is_waiting(game, now):
        raise RefusedError(Refusal.INVITATION_CLOSED)

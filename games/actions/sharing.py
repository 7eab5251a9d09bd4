"""Two opponents at one device, in a game that a teacher or an organiser arranged.

One player's session makes the moves of both. It is granted for one game and its later sets,
and for nothing else of the other player's.
"""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from games import hooks
from games.actions import arbitrating
from games.actions.storing import lock_game, read_game, require_seat, store
from games.clock import Clock, next_turn_at
from games.models import Game
from games.rules.protocol import Seat, other
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.models import Player

# After a longer rest the two have probably parted, and one may have taken the device home.
LAPSES_AFTER = timedelta(hours=2)


def companion_in(game: Game) -> Player:
    """The player who is, or would be, at their opponent's device."""
    return game.player_at(other(cast(Seat, game.sharing_seat)))


@transaction.atomic
def ask_to_share(*, game_id: str, player_id: int, now: datetime) -> Game:
    """If both ask, the later one's device is meant."""
    lock_players(*read_game(game_id).player_ids)
    game = lock_game(game_id)
    seat = require_seat(game, player_id)
    if not game.terms.arranged or game.terms.bot_seat is not None:
        raise RefusedError(Refusal.CANNOT_SHARE)
    if not game.goes_on:
        raise RefusedError(Refusal.GAME_OVER)
    require_may_play(game.player_at(seat), now=now)
    if game.sharing_seat != seat:
        _unshare(game, now, asking=seat)
    return game


@transaction.atomic
def confirm_sharing(*, game_id: str, now: datetime, asked_by: int | None = None) -> None:
    """The caller has the companion's word, or a teacher's. A request that is gone is passed over.

    `asked_by` is the one player whose device that word was for.
    """
    players = lock_players(*read_game(game_id).player_ids)
    asked = read_game(game_id)
    if not (asked.asks_to_share and asked.goes_on) or set(asked.player_ids) != set(players):
        return
    if asked_by is not None and asked.seat_of(asked_by) != asked.sharing_seat:
        return
    require_may_play(*players.values(), now=now, despite_block=True)
    hooks.before_sharing(game=asked, now=now)
    game = lock_game(game_id)
    game.sharing_seat, game.shared_at = asked.sharing_seat, now
    hooks.game_shared(game=game)
    store(game, now)


@transaction.atomic
def stop_sharing(*, game_id: str, player_id: int, now: datetime) -> None:
    """Either player may. It also withdraws a request."""
    lock_players(*read_game(game_id).player_ids)
    game = lock_game(game_id)
    require_seat(game, player_id)
    end_sharing(game, now)


def end_sharing(game: Game, now: datetime) -> None:
    """Hold its lock."""
    if game.sharing_seat is not None:
        _unshare(game, now)


def end_sharing_of(player_ids: Collection[int], now: datetime) -> None:
    """They have left the device that they were at. Hold their locks."""
    for game in _lock_shared(player_ids, now):
        end_sharing(game, now)


def for_opponent(
    action: Callable[..., object], /, *, game_id: str, player_id: int, **fields: Any
) -> None:
    """Runs a player's action in the name of the opponent who shares their device."""
    game = read_game(game_id)
    seat = require_seat(game, player_id)
    if game.shared_at is None or game.sharing_seat != seat:
        raise RefusedError(Refusal.NOT_SHARED)
    action(game_id=game_id, player_id=game.player_ids[other(seat)], **fields)


def carry_sharing_over(game: Game, previous: Game, now: datetime) -> None:
    """To the next set, or a deciding one, before it is first stored."""
    if game.terms.arranged and previous.shared_at and not _has_lapsed(previous, now):
        game.sharing_seat, game.shared_at = previous.sharing_seat, previous.shared_at


def stop_shared_clocks(*, player_id: int, now: datetime) -> None:
    """Both players were cut off with this one. The time since they were last heard is free."""
    heard_at = now - timedelta(seconds=settings.OFFLINE_SECONDS)
    for game in _on_device_of(player_id, now):
        control = game.terms.clock
        if control and game.clock and not game.paused:
            ran = Clock(control, (game.remaining0_ms, game.remaining1_ms), game.turn_starts_at)
            game.remaining0_ms, game.remaining1_ms = ran.stop(game.seat_to_move, heard_at)
            store(game, now)


def restart_shared_clocks(*, player_id: int, now: datetime) -> None:
    for game in _on_device_of(player_id, now):
        if game.running_clock:
            game.turn_starts_at = next_turn_at(now, now, after_bot=False)
            store(game, now)
        if _has_lapsed(game, now):
            _unshare(game, now, parted=True)


def _unshare(
    game: Game, now: datetime, *, asking: Seat | None = None, parted: bool = False
) -> None:
    """A clock that had stopped must not start with one of the two away, perhaps at home."""
    if game.clock and not game.paused and (parted or game.shared_device_is_away):
        arbitrating.pause(game, now=now)
    game.sharing_seat, game.shared_at = asking, None
    store(game, now)


def _has_lapsed(game: Game, now: datetime) -> bool:
    used_at = max(filter(None, (game.shared_at, game.last_action_at, game.ended_at)))
    return now - used_at > LAPSES_AFTER


def _on_device_of(player_id: int, now: datetime) -> list[Game]:
    games = _lock_shared([player_id], now)
    return [g for g in games if g.shared_at and g.seat_of(player_id) == g.sharing_seat]


def _lock_shared(player_ids: Collection[int], now: datetime) -> list[Game]:
    """Also those that have just ended, since a deciding set may follow one."""
    return [lock_game(pk) for pk in sorted(_shared_since(player_ids, now - LAPSES_AFTER))]


@prepared
def _shared_since(player_ids: Collection[int], since: datetime) -> Iterable[str]:
    shared = Game.objects.filter(sharing_seat__isnull=False).played_by(*player_ids)
    lately = Q(ended_at=None) | Q(ended_at__gt=since) | Q(break_ends_at__isnull=False)
    return shared.filter(lately).values_list("pk", flat=True)

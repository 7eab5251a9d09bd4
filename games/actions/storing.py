"""The steps that actions share: lock a game, end it, store it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction

from games import hooks, move_sql
from games.deadlines import mover_is_absent, next_deadline
from games.feeds import GAME, PLAYING
from games.holding import hold_if_cut_off
from games.models import GAME_ID_PATTERN, Game
from games.positions import position_key
from games.queries import GameQuerySet
from games.rules.mangala import MANGALA
from games.rules.protocol import Seat, other
from games.state import game_state
from live import statements
from live.hub import hub
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.actions import BannedError
from players.models import Player


def checked_id(game_id: str) -> str:
    """PostgreSQL raises on some characters instead of finding nothing."""
    if not re.fullmatch(GAME_ID_PATTERN, game_id):
        raise RefusedError(Refusal.UNKNOWN_GAME)
    return game_id


def lock_game(game_id: str) -> Game:
    return _found(move_sql.read_locked(checked_id(game_id)))


def read_game(game_id: str) -> Game:
    return _found(next(iter(_with_id(checked_id(game_id))), None))


@prepared
def _with_id(game_id: str) -> Iterable[Game]:
    return Game.objects.filter(pk=game_id)


def _found(game: Game | None) -> Game:
    if game is None:
        raise RefusedError(Refusal.UNKNOWN_GAME)
    return game


def with_players(game: Game) -> Game:
    players = Player.objects.in_bulk(game.player_ids)
    game.player0, game.player1 = players[game.player0_id], players.get(game.player1_id)
    return game


@contextmanager
def seated(game_id: str, player_id: int, now: datetime) -> Iterator[tuple[Game, Seat]]:
    """The transaction of whatever a player does at the board, with the game locked and running."""
    with transaction.atomic():
        game = lock_game(game_id)
        seat = require_seat(game, player_id)
        if game.status == Game.Status.WAITING:
            raise RefusedError(Refusal.NOT_STARTED)
        finish_if_overdue(game, now)
        if game.status != Game.Status.FINISHED:
            if game.player_at(seat).is_banned(now):
                raise BannedError(game.player_at(seat))
            if game.paused:
                raise RefusedError(Refusal.GAME_PAUSED)
            yield game, seat
            return
    # Outside the transaction, so that an ending found just now is kept.
    raise RefusedError(Refusal.GAME_OVER)


def require_seat(game: Game, player_id: int) -> Seat:
    seat = game.seat_of(player_id)
    if seat is None:
        raise RefusedError(Refusal.NOT_A_PLAYER)
    return seat


def lock_unfinished(games: GameQuerySet) -> list[Game]:
    unfinished = games.unfinished().order_by("pk")
    return lock_still_unfinished(unfinished.values_list("pk", flat=True))


def lock_still_unfinished(game_ids: Iterable[str]) -> list[Game]:
    locked = [lock_game(pk) for pk in game_ids]
    return [game for game in locked if game.status != Game.Status.FINISHED]


def store(game: Game, now: datetime, write: Callable[[Game], None] = statements.save) -> None:
    """Saves a new version, and announces it once the transaction commits."""
    game.absent_since = (game.absent_since or now) if mover_is_absent(game) else None
    deadline = next_deadline(game)
    game.deadline_at = deadline.at if deadline else None
    game.version += 1
    state = game_state(game)
    game.position = state["position"]
    if game.rules_key == MANGALA.key:
        game.position_key = position_key(game.last_played().position)
    write(game)
    hub.publish(GAME, game.id, state)
    hooks.game_changed(game=game)


def finish(
    game: Game, ending: Game.Ending, *, winner: Seat | None, reason: str = "", now: datetime
) -> None:
    """Every game ends here."""
    if ending != Game.Ending.PLAYED_OUT and (clock := game.running_clock):
        game.remaining0_ms, game.remaining1_ms = clock.stop(game.seat_to_move, now)
    game.status, game.ending, game.winner = Game.Status.FINISHED, ending, winner
    game.reason, game.ended_at, game.turn, game.paused = reason, now, None, False
    game.drop_offers()
    store(game, now)
    hooks.game_ended(game=game)
    hub.touch(PLAYING, game.player_ids)


def set_break(game: Game, *, until: datetime | None, now: datetime) -> None:
    """Begins the break between a finished set and the next, or with None ends it."""
    game.break_ends_at, game.ready_seat, game.paused = until, None, False
    store(game, now)
    hub.touch(PLAYING, game.player_ids)


def finish_if_overdue(game: Game, now: datetime) -> None:
    if game.deadline_at is None or now < game.deadline_at:
        return
    deadline = next_deadline(game)
    assert deadline is not None
    if now < deadline.at:
        store(game, now)  # a timer's setting has grown since the deadline was stored
    elif hold_if_cut_off(game, deadline, now):
        store(game, now)
    elif deadline.kind == "flag" or _is_stalled(game):
        outcome = game.rules.time_out(game.last_played().position, game.seat_to_move)
        finish(game, Game.Ending.ON_TIME, winner=outcome.winner, reason=outcome.reason, now=now)
    elif deadline.kind == "absence":
        winner = other(game.seat_to_move)
        finish(game, Game.Ending.LEFT, winner=winner, reason="disconnected", now=now)
    elif game.terms.binding and not game.both_moved and _opponent_came(game):
        winner = other(game.seat_to_move)
        finish(game, Game.Ending.LEFT, winner=winner, reason="no_show", now=now)
    else:
        ending = Game.Ending.ABORTED if deadline.kind == "first_move" else Game.Ending.EXPIRED
        finish(game, ending, winner=None, now=now)


def _is_stalled(game: Game) -> bool:
    """If a rated game could just expire, whoever was losing would only have to stop moving."""
    terms = game.terms
    return terms.rated and game.both_moved and terms.clock is None and not terms.arranged


def _opponent_came(game: Game) -> bool:
    """Without a clock, nobody has to be there before their turn."""
    opponent = game.player_at(other(game.seat_to_move))
    return bool(game.moves) or opponent.online or not game.terms.absence_loses

"""The steps that actions share: lock a game, end it, store it."""

import re
from datetime import datetime

from games.deadlines import mover_is_absent, next_deadline
from games.feeds import GAME, GAME_ROWS, PLAYING
from games.models import GAME_ID_PATTERN, Game, GameQuerySet
from games.rules.protocol import Seat, other
from games.signals import game_changed, game_ended
from games.state import game_state
from live.hub import hub
from live.refusals import RefusedError
from players.actions import PLAYER_ROWS


def checked_id(game_id: str) -> str:
    """PostgreSQL raises on some characters instead of finding nothing."""
    if not re.fullmatch(GAME_ID_PATTERN, game_id):
        raise RefusedError("unknown_game")
    return game_id


def lock_game(game_id: str) -> Game:
    # Not a join: after waiting for a lock, PostgreSQL rereads only the locked row.
    return with_players(_found(GAME_ROWS.lock(checked_id(game_id))))


def borrow_game(game_id: str) -> Game:
    """`store` raises `OvertakenError` if anything else has stored it meanwhile."""
    return _found(GAME_ROWS.borrow(checked_id(game_id)))


def read_game(game_id: str) -> Game:
    return _found(GAME_ROWS.read(checked_id(game_id)))


def _found(rows: dict[str, Game]) -> Game:
    for game in rows.values():
        return game
    raise RefusedError("unknown_game")


def with_players(game: Game) -> Game:
    players = PLAYER_ROWS.read(*game.player_ids)
    game.player0 = players[game.player0_id]
    game.player1 = players[game.player1_id] if game.player1_id else None
    return game


def require_seat(game: Game, player_id: int) -> Seat:
    seat = game.seat_of(player_id)
    if seat is None:
        raise RefusedError("not_a_player")
    return seat


def lock_unfinished(games: GameQuerySet) -> list[Game]:
    unfinished = games.filter(status__in=[Game.Status.WAITING, Game.Status.ACTIVE]).order_by("pk")
    locked = [lock_game(pk) for pk in unfinished.values_list("pk", flat=True)]
    return [game for game in locked if game.status != Game.Status.FINISHED]


def store(game: Game, now: datetime) -> None:
    """Saves a new version, and announces it once the transaction commits."""
    game.absent_since = (game.absent_since or now) if mover_is_absent(game) else None
    deadline = next_deadline(game)
    game.deadline_at = deadline.at if deadline else None
    game.version += 1
    GAME_ROWS.save_changes(game)
    hub.publish(GAME, game.id, game_state(game))
    game_changed.send(Game, game=game)


def finish(
    game: Game, ending: Game.Ending, *, winner: Seat | None, reason: str = "", now: datetime
) -> None:
    """Every game ends here."""
    if ending != Game.Ending.PLAYED_OUT and (clock := game.running_clock):
        game.remaining0_ms, game.remaining1_ms = clock.charged(game.seat_to_move, now).remaining_ms
    game.status, game.ending, game.winner = Game.Status.FINISHED, ending, winner
    game.reason, game.ended_at, game.turn = reason, now, None
    game.draw_offered_by, game.draw_offer_open = None, False
    store(game, now)
    game_ended.send(Game, game=game)
    hub.touch(PLAYING, game.player_ids)


def finish_if_overdue(game: Game, now: datetime) -> None:
    if game.deadline_at is None or now < game.deadline_at:
        return
    deadline = next_deadline(game)
    assert deadline is not None
    if now < deadline.at:
        store(game, now)  # a timer's setting has grown since the deadline was stored
    elif deadline.kind == "flag":
        outcome = game.rules.time_out(game.last_played().position, game.seat_to_move)
        finish(game, Game.Ending.ON_TIME, winner=outcome.winner, reason=outcome.reason, now=now)
    elif deadline.kind == "absence":
        finish(game, Game.Ending.LEFT, winner=other(game.seat_to_move), now=now)
    else:
        ending = Game.Ending.ABORTED if deadline.kind == "first_move" else Game.Ending.EXPIRED
        finish(game, ending, winner=None, now=now)

"""What a seated player can do."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import transaction

from games.actions.over_mesh import may_offer_again
from games.actions.storing import (
    borrow_game,
    finish,
    finish_if_overdue,
    lock_game,
    require_seat,
    store,
    with_players,
)
from games.actions.timing import past_any_outage
from games.clock import ANIMATION_ALLOWANCE, BOT_ANIMATION_ALLOWANCE, milliseconds
from games.models import Game
from games.rules.protocol import IllegalMoveError, Outcome, Seat, other
from live.refusals import RefusedError
from live.rows import OvertakenError


@contextmanager
def _seated(game_id: str, player_id: int, now: datetime) -> Iterator[tuple[Game, Seat]]:
    with transaction.atomic():
        game = lock_game(game_id)
        seat = require_seat(game, player_id)
        if game.status == Game.Status.WAITING:
            raise RefusedError("not_started")
        finish_if_overdue(game, now)
        if game.status != Game.Status.FINISHED:
            yield game, seat
            return
    # Outside the transaction, so that an ending found just now is kept.
    raise RefusedError("game_over")


def play_move(*, game_id: str, player_id: int, ply: int, move: str, now: datetime) -> None:
    """`ply` is the number of moves that the player had seen."""
    if _played_in_one_write(game_id, player_id, ply, move, now):
        return
    with _seated(game_id, player_id, now) as (game, seat):
        now = past_any_outage(now)
        if outcome := _make_move(game, seat, ply, move, now):
            ending = Game.Ending.PLAYED_OUT
            finish(game, ending, winner=outcome.winner, reason=outcome.reason, now=now)
        else:
            store(game, now)


def _played_in_one_write(game_id: str, player_id: int, ply: int, move: str, now: datetime) -> bool:
    """Most moves change only the game's row, and a transaction would double their time.

    An ending, a refusal or a race is left to be judged under the lock.
    """
    game = borrow_game(game_id)
    seat, now = game.seat_of(player_id), past_any_outage(now)
    in_time = game.deadline_at is not None and now < game.deadline_at
    if seat is not None and in_time and game.status == Game.Status.ACTIVE and game.is_quick:
        with suppress(RefusedError, OvertakenError):
            if not _make_move(with_players(game), seat, ply, move, now):
                store(game, now)
                return True
    return False


def _make_move(game: Game, seat: Seat, ply: int, move: str, now: datetime) -> Outcome | None:
    if ply != len(game.moves):
        repeated = 0 <= ply < len(game.moves) and game.moves[ply] == move
        raise RefusedError("repeated_move" if repeated else "stale_move")
    if seat != game.turn:
        raise RefusedError("not_your_turn")
    try:
        position = game.rules.play(game.last_played().position, move).position
    except IllegalMoveError:
        raise RefusedError("illegal_move") from None

    _record_time(game, seat, now)
    game.moves.append(move)
    game.score = game.rules.score(position)
    game.draw_offered_by, game.draw_offer_open = None, False
    outcome = game.rules.outcome(position)
    game.turn = None if outcome else game.rules.turn(position)
    return outcome


def _record_time(game: Game, seat: Seat, now: datetime) -> None:
    if clock := game.running_clock:
        game.remaining0_ms, game.remaining1_ms = clock.after_move(seat, now).remaining_ms
    left_ms = (game.remaining0_ms, game.remaining1_ms)[seat] if game.time_control else None
    game.move_times.append([milliseconds(now - (game.started_at or now)), left_ms])
    game.both_moved = game.both_moved or seat != game.starter
    game.moved_at, game.absent_since = now, None
    if game.player_at(seat).is_bot:
        # The last move is still being shown, so the allowances queue up.
        game.turn_starts_at = max(now, game.turn_starts_at) + BOT_ANIMATION_ALLOWANCE
    else:
        game.turn_starts_at = now + ANIMATION_ALLOWANCE


def resign(*, game_id: str, player_id: int, now: datetime) -> None:
    with _seated(game_id, player_id, now) as (game, seat):
        finish(game, Game.Ending.RESIGNED, winner=other(seat), now=now)


def leave(*, game_id: str, player_id: int, now: datetime) -> None:
    with _seated(game_id, player_id, now) as (game, seat):
        finish(game, Game.Ending.LEFT, winner=other(seat), now=now)


def offer_draw(*, game_id: str, player_id: int, now: datetime) -> None:
    """An offer that crosses the opponent's accepts it."""
    with _seated(game_id, player_id, now) as (game, seat):
        if game.kind == Game.Kind.BOT:
            raise RefusedError("bot_plays_on")
        if game.draw_offered_by == seat and not may_offer_again(game, seat):
            raise RefusedError("already_offered")
        if game.draw_offer_open:
            finish(game, Game.Ending.DRAW_AGREED, winner=None, now=now)
        else:
            game.draw_offered_by, game.draw_offer_open, game.draw_offer_at = seat, True, now
            store(game, now)


def claim_draw(*, game_id: str, player_id: int, now: datetime) -> None:
    """Either player may, on either turn."""
    with _seated(game_id, player_id, now) as (game, _):
        reason = game.rules.claim(game.last_played().position)
        if reason is None:
            raise RefusedError("no_claim")
        finish(game, Game.Ending.DRAW_CLAIMED, winner=None, reason=reason, now=now)


def answer_draw(*, game_id: str, player_id: int, accept: bool, now: datetime) -> None:
    with _seated(game_id, player_id, now) as (game, seat):
        if not game.draw_offer_open or game.draw_offered_by == seat:
            raise RefusedError("no_offer")
        if accept:
            finish(game, Game.Ending.DRAW_AGREED, winner=None, now=now)
        else:
            game.draw_offer_open, game.draw_offer_at = False, now
            store(game, now)

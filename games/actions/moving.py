"""A move, whether a person, a bot or a mesh player makes it."""

from datetime import datetime

from games import move_sql
from games.actions.storing import finish, seated, store
from games.actions.timing import past_any_outage
from games.clock import milliseconds, next_turn_at
from games.models import Game
from games.rules.protocol import IllegalMoveError, Outcome, Seat
from live.refusals import Refusal, RefusedError


def play_move(
    *,
    game_id: str,
    player_id: int,
    ply: int,
    move: str,
    now: datetime,
    take_backs: int | None = None,
) -> None:
    """`ply` and `take_backs` are how many the player had seen. After a take-back, plies recur."""
    with seated(game_id, player_id, now) as (game, seat):
        if take_backs not in (None, sum(game.take_backs)):
            raise RefusedError(Refusal.STALE_MOVE)
        now = past_any_outage(now)
        if outcome := _make_move(game, seat, ply, move, now):
            ending = Game.Ending.PLAYED_OUT
            finish(game, ending, winner=outcome.winner, reason=outcome.reason, now=now)
        else:
            store(game, now, move_sql.write_move)


def _make_move(game: Game, seat: Seat, ply: int, move: str, now: datetime) -> Outcome | None:
    if ply != len(game.moves):
        repeated = 0 <= ply < len(game.moves) and game.moves[ply] == move
        raise RefusedError(Refusal.REPEATED_MOVE if repeated else Refusal.STALE_MOVE)
    if seat != game.turn:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    try:
        position = game.rules.play(game.last_played().position, move).position
    except IllegalMoveError:
        raise RefusedError(Refusal.ILLEGAL_MOVE) from None

    _record_time(game, seat, now)
    game.moves.append(move)
    game.score = game.rules.score(position)
    game.drop_offers()
    outcome = game.rules.outcome(position)
    game.turn = None if outcome else game.rules.turn(position)
    return outcome


def _record_time(game: Game, seat: Seat, now: datetime) -> None:
    if clock := game.clock:
        game.remaining0_ms, game.remaining1_ms = clock.after_move(seat, now).remaining_ms
    left_ms = (game.remaining0_ms, game.remaining1_ms)[seat] if game.terms.clock else None
    game.move_times.append([milliseconds(now - (game.started_at or now)), left_ms])
    game.both_moved = game.both_moved or seat != game.starter
    game.moved_at, game.absent_since = now, None
    after_bot = seat == game.terms.bot_seat
    game.turn_starts_at = next_turn_at(game.turn_starts_at, now, after_bot=after_bot)

"""What friends allow each other: taking a turn back, and more time."""

from datetime import datetime
from typing import cast

from games.actions.arbitrating import add_time
from games.actions.storing import seated, store
from games.actions.timing import past_any_outage
from games.clock import next_turn_at
from games.models import Game
from games.rules.protocol import Seat, other
from games.rules.replays import played_after
from live.refusals import Refusal, RefusedError

GIFT_MS = 15_000
FULL_CLOCK_MS = 60 * 60 * 1000


def ask_take_back(*, game_id: str, player_id: int, take_backs: int, now: datetime) -> None:
    """`take_backs` is how many the player had seen, so that two presses take back one turn."""
    with seated(game_id, player_id, now) as (game, seat):
        if not game.terms.take_backs:
            raise RefusedError(Refusal.NO_FAVOURS)
        if game.take_back_open or game.take_back_asked_by == seat:
            raise RefusedError(Refusal.ALREADY_ASKED)
        if take_backs != sum(game.take_backs) or _last_turn_began(game, seat) is None:
            raise RefusedError(Refusal.NOTHING_TO_TAKE_BACK)
        if game.terms.bot_seat is None:
            game.take_back_asked_by, game.take_back_open = seat, True
        else:
            _take_back(game, seat, now)
        store(game, now)


def answer_take_back(*, game_id: str, player_id: int, accept: bool, now: datetime) -> None:
    with seated(game_id, player_id, now) as (game, seat):
        if not game.take_back_open or game.take_back_asked_by == seat:
            raise RefusedError(Refusal.NO_OFFER)
        game.take_back_open = False
        if accept:
            _take_back(game, other(seat), now)
        store(game, now)


def give_time(*, game_id: str, player_id: int, now: datetime) -> None:
    with seated(game_id, player_id, now) as (game, seat):
        if game.terms.clock is None or not game.terms.time_gifts:
            raise RefusedError(Refusal.NO_FAVOURS)
        if (game.remaining0_ms, game.remaining1_ms)[other(seat)] >= FULL_CLOCK_MS:
            raise RefusedError(Refusal.CLOCK_FULL)
        add_time(game, other(seat), GIFT_MS, now=now)


def _last_turn_began(game: Game, seat: Seat) -> int | None:
    """The first ply of this seat's latest turn, which may have several moves."""
    began = None
    for ply in reversed(range(len(game.moves))):
        before = played_after(game.rules, cast(Seat, game.starter), game.moves[:ply], game.set_up)
        if game.rules.turn(before.position) == seat:
            began = ply
        elif began is not None:
            break
    return began


def _take_back(game: Game, seat: Seat, now: datetime) -> None:
    """The opponent's answer to that turn goes with it."""
    now, ply = past_any_outage(now), _last_turn_began(game, seat)
    assert ply is not None
    if clock := game.clock:
        paused = clock.after_take_back(game.seat_to_move, now)
        game.remaining0_ms, game.remaining1_ms = paused.remaining_ms
    del game.moves[ply:], game.move_times[ply:]
    game.turn, game.score = seat, game.rules.score(game.last_played().position)
    game.take_backs[seat] += 1
    game.drop_offers()
    game.moved_at, game.absent_since = now, None
    game.turn_starts_at = next_turn_at(game.turn_starts_at, now, after_bot=False)

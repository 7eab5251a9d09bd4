"""What an organiser can do to a game. Hold its lock."""

from datetime import datetime

from games import hooks
from games.actions.storing import finish, store
from games.actions.timing import past_any_outage
from games.clock import Clock, next_turn_at
from games.feeds import PLAYING
from games.models import Game, Search
from games.rules.protocol import Seat
from live.hub import hub
from players.models import Player


def pause(game: Game, *, now: datetime) -> None:
    if clock := game.running_clock:
        game.remaining0_ms, game.remaining1_ms = clock.stop(game.seat_to_move, now)
    game.paused, game.turn_starts_at = True, now
    store(game, now)
    hub.touch(PLAYING, game.player_ids)


def resume(game: Game, *, now: datetime) -> None:
    """Hold its players' locks too, and see first that neither is in another exclusive game."""
    game.paused = False
    game.turn_starts_at = next_turn_at(now, past_any_outage(now), after_bot=False)
    store(game, now)
    Search.objects.filter(player__in=game.player_ids).delete()
    hub.touch(PLAYING, game.player_ids)


def add_time(game: Game, seat: Seat, extra_ms: int, *, now: datetime) -> None:
    assert game.terms.clock is not None
    clock = Clock(game.terms.clock, (game.remaining0_ms, game.remaining1_ms))
    game.remaining0_ms, game.remaining1_ms = clock.give_time(seat, extra_ms).remaining_ms
    store(game, now)


def reseat(game: Game, players: tuple[Player, Player], *, now: datetime) -> None:
    """Whoever takes a seat in an active game takes its position and its clock as they are."""
    before = game.player_ids
    game.player0, game.player1 = players
    if game.player_ids != before:
        game.unrate()
    store(game, now)
    hooks.game_reseated(game=game)
    hub.touch(PLAYING, {*before, *game.player_ids})


def call_off(game: Game, *, now: datetime) -> None:
    finish(game, Game.Ending.ABORTED, winner=None, reason="organiser", now=now)

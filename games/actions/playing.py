"""What a seated player can do besides moving."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import transaction

from games import hooks
from games.actions.storing import finish, lock_game, require_seat, seated, store
from games.models import Game
from games.rules.protocol import other
from live.refusals import Refusal, RefusedError
from players.actions import lock_players


def resign(*, game_id: str, player_id: int, now: datetime) -> None:
    with seated(game_id, player_id, now) as (game, seat):
        finish(game, Game.Ending.RESIGNED, winner=other(seat), now=now)


def leave(*, game_id: str, player_id: int, now: datetime) -> None:
    try:
        with seated(game_id, player_id, now) as (game, seat):
            finish(game, Game.Ending.LEFT, winner=other(seat), now=now)
    except RefusedError as refusal:
        if refusal.code != Refusal.GAME_OVER:
            raise
        with transaction.atomic():
            game = lock_game(game_id)
            if game.break_ends_at is None:
                raise
            if game.paused:
                raise RefusedError(Refusal.GAME_PAUSED) from None
            hooks.break_left(game=game, seat=require_seat(game, player_id), now=now)


@contextmanager
def leaving_for_another(*, game_id: str | None, player_id: int, now: datetime) -> Iterator[None]:
    """Gives up this game, if there is one, for the one begun inside. A refusal there keeps it."""
    with transaction.atomic():
        if game_id:
            lock_players(player_id)
            with suppress(RefusedError):  # it ended by itself just now
                leave(game_id=game_id, player_id=player_id, now=now)
        yield


def offer_draw(*, game_id: str, player_id: int, now: datetime) -> None:
    """An offer that crosses the opponent's accepts it."""
    with seated(game_id, player_id, now) as (game, seat):
        if game.terms.bot_seat is not None:
            raise RefusedError(Refusal.BOT_PLAYS_ON)
        may_repeat = seat == game.terms.may_offer_again and not game.draw_offer_open
        if game.draw_offered_by == seat and not may_repeat:
            raise RefusedError(Refusal.ALREADY_OFFERED)
        if game.draw_offer_open:
            finish(game, Game.Ending.DRAW_AGREED, winner=None, now=now)
        else:
            game.draw_offered_by, game.draw_offer_open, game.draw_offer_at = seat, True, now
            store(game, now)


def claim_draw(*, game_id: str, player_id: int, now: datetime) -> None:
    """Either player may, on either turn."""
    with seated(game_id, player_id, now) as (game, _):
        reason = game.rules.claim(game.last_played().position)
        if reason is None:
            raise RefusedError(Refusal.NO_CLAIM)
        finish(game, Game.Ending.DRAW_CLAIMED, winner=None, reason=reason, now=now)


def answer_draw(*, game_id: str, player_id: int, accept: bool, now: datetime) -> None:
    with seated(game_id, player_id, now) as (game, seat):
        if not game.draw_offer_open or game.draw_offered_by == seat:
            raise RefusedError(Refusal.NO_OFFER)
        if accept:
            finish(game, Game.Ending.DRAW_AGREED, winner=None, now=now)
        else:
            game.draw_offer_open, game.draw_offer_at = False, now
            store(game, now)

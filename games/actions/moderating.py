"""What a moderator can do to a game. Players and spectators are shown the note."""

from datetime import datetime

from django.db import transaction

from games import hooks
from games.actions.storing import finish, lock_game, store
from games.models import Game
from live.refusals import Refusal, RefusedError


@transaction.atomic
def abort_game(*, game_id: str, note: str, now: datetime) -> None:
    game = lock_game(game_id)
    if game.status == Game.Status.FINISHED:
        raise RefusedError(Refusal.GAME_OVER)
    game.moderator_note = note
    finish(game, Game.Ending.ABORTED, winner=None, now=now)


@transaction.atomic
def set_annulled(*, game_id: str, annulled: bool, note: str, now: datetime) -> None:
    """A mark beside the ending, which is kept so that the mark can be taken off again."""
    game = lock_game(game_id)
    if not game.has_result or game.annulled == annulled:
        raise RefusedError(Refusal.NOTHING_TO_CHANGE)
    game.annulled, game.moderator_note = annulled, note if annulled else ""
    store(game, now)
    hooks.game_annulled(game=game)

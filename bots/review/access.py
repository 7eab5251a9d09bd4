"""Who may see the solver's opinion, and of what."""

from datetime import datetime, timedelta

from django.db.models import Q

from games import hooks
from games.models import Game
from games.queries import GameQuerySet
from games.rules.mangala import MANGALA
from live.refusals import Refusal, RefusedError

# A game without a clock is in play for this long after its start and each of its moves.
IN_PLAY_FOR = timedelta(minutes=10)
# Games share their first moves, and one that lies idle must not lock all the others' reviews.
OWN_GAME_PLIES = 4
OTHER_GAME_PLIES = 10


def is_reviewable(game: Game) -> bool:
    return (
        game.rules_key == MANGALA.key and game.status == Game.Status.FINISHED and bool(game.moves)
    )


def games_in_play_of(player_id: int, now: datetime) -> GameQuerySet:
    """Against people."""
    lately = Q(moved_at__gt=now - IN_PLAY_FOR) | Q(started_at__gt=now - IN_PLAY_FOR)
    live = Q(initial_ms__isnull=False) | Q(rules_key=MANGALA.key) & lately
    return Game.objects.active().played_by(player_id).with_terms(help=False).filter(live)


def refuse_engine_help(*, game: Game, line: str, viewer_id: int | None, now: datetime) -> None:
    """`line` is a tried position's moves, or empty for the game's own."""
    if game.rules_key == MANGALA.key and game.status == Game.Status.ACTIVE:
        raise RefusedError(Refusal.NOT_FINISHED)
    if not is_reviewable(game):
        raise RefusedError(Refusal.NOTHING_TO_REVIEW)

    moves = list(line) or game.moves
    if viewer_id is not None:
        hooks.before_help(player_id=viewer_id, now=now)
        own = Game.objects.active().played_by(viewer_id)
        if games_in_play_of(viewer_id, now).exists():
            raise RefusedError(Refusal.PLAYING_LIVE)
        if own.filter(_standing_along(moves, OWN_GAME_PLIES)).exists():
            raise RefusedError(Refusal.POSITION_IN_PLAY)
    along = _standing_along(moves, OTHER_GAME_PLIES)
    if line:
        # A tried move is aimed, so it is refused at or just past any position, however early.
        along |= _standing_along(moves, max(1, len(moves) - 1))
    if Game.objects.active().with_terms(help=False).filter(along).exists():
        raise RefusedError(Refusal.POSITION_IN_PLAY)


def _standing_along(moves: list[str], least_plies: int) -> Q:
    """Games that have been played the same way so far."""
    beginnings = [moves[:plies] for plies in range(least_plies, len(moves) + 1)]
    return Q(rules_key=MANGALA.key, moves__in=beginnings)


def may_have_help(player_id: int, now: datetime) -> bool:
    try:
        hooks.before_help(player_id=player_id, now=now)
    except RefusedError:
        return False
    return True

"""Who may see the solver's opinion, and of what."""

import sys
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q

from bots.analysis.lines import Line
from bots.review.origins import origin_keys
from games import hooks
from games.models import Game
from games.positions import position_key
from games.queries import GameQuerySet
from games.rules.mangala import MANGALA, STONES, Position
from live.refusals import Refusal, RefusedError
from players.models import BotLevel

# A game without a clock is in play for this long after its start and each of its moves.
IN_PLAY_FOR = timedelta(minutes=10)
OWN_GAME_PLIES = 4
# Games share their last positions as they do their first.
SHARED_ENDING_STONES = 8
_START = position_key(MANGALA.start(0))


class Reach(NamedTuple):
    """From how many moves on other people's games are guarded, in play and lying idle.

    Games share their first moves, so the less a request is aimed, the later a game may refuse it.
    """

    in_play: int
    idle: int


ALONG_A_PLAYED_GAME = Reach(10, 10)
ALONG_A_CHOSEN_LINE = Reach(4, 10)
ASKED_FOR = Reach(1, 4)
TRIED = Reach(1, 1)
# A game may lie idle for a week, and nobody would wait that long for a bot.
A_BOTS_MOVE = Reach(4, sys.maxsize)


def is_reviewable(game: Game) -> bool:
    return (
        game.rules_key == MANGALA.key and game.status == Game.Status.FINISHED and bool(game.moves)
    )


def games_in_play_of(player_id: int, now: datetime) -> GameQuerySet:
    """Against people."""
    lately = Q(moved_at__gt=now - IN_PLAY_FOR) | Q(started_at__gt=now - IN_PLAY_FOR)
    live = Q(initial_ms__isnull=False) | Q(rules_key=MANGALA.key) & lately
    return Game.objects.active().played_by(player_id).with_terms(help=False).filter(live)


def refuse_help_with(
    *, positions: Iterable[Position], viewer_id: int | None, now: datetime
) -> None:
    """Also one move on from a game in progress, or its moves could be weighed one by one."""
    _refuse_viewer(viewer_id, now)
    _refuse_guarded(_with_origins(positions), ASKED_FOR, viewer_id, now)


def refuse_engine_help(*, game: Game, line: str, viewer_id: int | None, now: datetime) -> None:
    """`line` is a tried position's moves, or empty for the game's own."""
    if game.rules_key == MANGALA.key and game.status == Game.Status.ACTIVE:
        raise RefusedError(Refusal.NOT_FINISHED)
    if not is_reviewable(game):
        raise RefusedError(Refusal.NOTHING_TO_REVIEW)
    path = Line.of(game.first_position, line or "".join(game.moves)).path
    _refuse_viewer(viewer_id, now)
    reach = ALONG_A_CHOSEN_LINE if game.terms.set_up else ALONG_A_PLAYED_GAME
    telling = (each for each in path if STONES - sum(MANGALA.score(each)) > SHARED_ENDING_STONES)
    _refuse_guarded(map(position_key, telling), reach, viewer_id, now)
    if game.terms.set_up:
        _refuse_guarded(_with_origins(path[:1]), ASKED_FOR, viewer_id, now)
    if line:
        _refuse_guarded(_with_origins(path[-1:]), TRIED, viewer_id, now)


def refuse_help_along(*, path: Sequence[Position], viewer_id: int | None, now: datetime) -> None:
    """For the positions of a game that the viewer has entered."""
    refuse_help_with(positions=(path[0], path[-1]), viewer_id=viewer_id, now=now)
    _refuse_guarded(map(position_key, path), ALONG_A_CHOSEN_LINE, viewer_id, now)


def would_advise(game: Game, level: str, now: datetime) -> bool:
    """Whether the move of this game's bot would show what to play in one between people."""
    steered = level == BotLevel.PERFECT or game.terms.set_up
    return bool(steered and guarded_keys([game.position_key], A_BOTS_MOVE, None, now))


def guarded_keys(
    keys: Iterable[str], reach: Reach, viewer_id: int | None, now: datetime
) -> set[str]:
    """Those at which a game in progress stands."""
    games = Game.objects.active().filter(position_key__in=set(keys) - {"", _START})
    return {game.position_key for game in games if _is_guarded(game, reach, viewer_id, now)}


def _is_guarded(game: Game, reach: Reach, viewer_id: int | None, now: datetime) -> bool:
    terms, plies, own = game.terms, len(game.moves), game.seat_of(viewer_id) is not None
    if terms.help:
        # Beating a bot counts on the ladder, unless the game was set up.
        return own and not terms.set_up and plies >= OWN_GAME_PLIES
    if own and (terms.set_up or plies >= OWN_GAME_PLIES):
        return True
    if terms.clock or (game.moved_at or game.started_at or now) > now - IN_PLAY_FOR:
        # An opening is shared however it was reached, so a set-up counts by its stores.
        begun_at = max(1, sum(MANGALA.score(game.set_up))) if game.set_up else 0
        return begun_at + plies >= reach.in_play
    return plies >= reach.idle


def _with_origins(positions: Iterable[Position]) -> set[str]:
    return {key for each in positions for key in (position_key(each), *origin_keys(each))}


def _refuse_viewer(viewer_id: int | None, now: datetime) -> None:
    if viewer_id is not None:
        hooks.before_help(player_id=viewer_id, now=now)
        if games_in_play_of(viewer_id, now).exists():
            raise RefusedError(Refusal.PLAYING_LIVE)


def _refuse_guarded(
    keys: Iterable[str], reach: Reach, viewer_id: int | None, now: datetime
) -> None:
    if guarded_keys(keys, reach, viewer_id, now):
        raise RefusedError(Refusal.POSITION_IN_PLAY)


def may_have_help(player_id: int, now: datetime) -> bool:
    try:
        hooks.before_help(player_id=player_id, now=now)
    except RefusedError:
        return False
    return True

"""What the host has turned off. It is asked before a game begins, and never after."""

from datetime import datetime

from games.models import Game
from games.rules.protocol import other
from hosting.current import host
from live.refusals import Refusal, RefusedError


def require_game_on(rules_key: str) -> None:
    if rules_key in host().games_off:
        raise RefusedError(Refusal.GAME_OFF)


def require_strangers_on() -> None:
    if not host().strangers:
        raise RefusedError(Refusal.STRANGERS_OFF)


def require_lists_on() -> None:
    if not host().public_lists:
        raise RefusedError(Refusal.LISTS_OFF)


def have_played(one_id: int, another_id: int) -> bool:
    return Game.objects.between(one_id, another_id).exclude(started_at=None).exists()


def refuse_if_off(*, game: Game, now: datetime) -> None:
    """An invitation has no challenger: its link is how people who know each other first meet."""
    require_game_on(game.rules_key)
    kinds = {each.kind for each in game.players if each}
    if "pupil" in kinds and "mesh" not in kinds:
        return  # `classes.privacy` knows who is a stranger to a pupil
    if game.challenger is not None and not host().strangers and not have_played(*game.player_ids):
        raise RefusedError(Refusal.STRANGERS_OFF)


def refuse_start_if_off(*, game: Game, now: datetime) -> None:
    """A game that a mesh player has accepted is already under way on their own client."""
    if game.terms.binding:
        return
    if game.challenger is None or not game.player_at(other(game.challenger)).is_mesh:  # type: ignore[arg-type]
        refuse_if_off(game=game, now=now)

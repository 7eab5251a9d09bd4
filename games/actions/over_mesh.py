"""Where a game with a mesh player keeps to LRGP and not to the site's own ways."""

from datetime import datetime
from typing import cast

from games.actions.storing import finish, lock_unfinished
from games.models import Game
from games.rules.mesh import MESH_RULES
from games.rules.protocol import Seat
from live.refusals import RefusedError

MOST_WITH_ONE_PEER = 16
MOST_WITH_ALL_PEERS = 128


def admit_to_mesh(game: Game, now: datetime) -> None:
    """LRGP counts challenges both ways, and has no rematches in which to take turns to start."""
    if game.rules_key not in MESH_RULES or game.time_control:
        raise RefusedError("not_over_mesh")
    member = game.player_at(1 if game.player0.is_mesh else 0)
    waiting = Game.objects.waiting().filter(over_mesh=True, deadline_at__gt=now)
    if waiting.between(*game.player_ids).count() >= MOST_WITH_ONE_PEER:
        raise RefusedError("too_many_with_peer")
    if waiting.played_by(member.pk).count() >= MOST_WITH_ALL_PEERS:
        raise RefusedError("too_many_over_mesh")
    game.over_mesh, game.starter = True, cast(Seat, game.challenger)


def may_offer_again(game: Game, seat: Seat) -> bool:
    """LRGP lets a mesh player offer a draw again after a refusal, before the next move."""
    return game.player_at(seat).is_mesh and not game.draw_offer_open


def end_mesh_challenges_of(*, player_id: int, now: datetime) -> None:
    """Hold the player's lock."""
    for game in lock_unfinished(Game.objects.waiting().played_by(player_id).filter(over_mesh=True)):
        mine = game.seat_of(player_id) == game.challenger
        finish(game, Game.Ending.WITHDRAWN if mine else Game.Ending.DECLINED, winner=None, now=now)

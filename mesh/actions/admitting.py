"""A challenge to or from a mesh player is played on LRGP's terms, and not the site's own."""

from dataclasses import replace
from datetime import datetime
from typing import cast

from games.models import Game
from games.rules.mesh import MESH_RULES, lifetime
from games.rules.protocol import SEATS, Seat, other
from live.refusals import Refusal, RefusedError
from mesh.models import Account

MOST_WITH_ONE_PEER = 16
MOST_WITH_ALL_PEERS = 128


def admit_to_mesh(*, game: Game, now: datetime) -> None:
    peer = next((seat for seat in SEATS if game.player_at(seat).is_mesh), None)
    if peer is None:
        return
    if game.rules_key not in MESH_RULES or game.terms.clock or game.terms.in_match:
        raise RefusedError(Refusal.NOT_OVER_MESH)
    member_id = game.player_ids[other(peer)]
    # LRGP counts challenges both ways.
    waiting = Game.objects.waiting().filter(over_mesh=True, deadline_at__gt=now)
    if waiting.between(*game.player_ids).count() >= MOST_WITH_ONE_PEER:
        raise RefusedError(Refusal.TOO_MANY_WITH_PEER)
    if waiting.played_by(member_id).count() >= MOST_WITH_ALL_PEERS:
        raise RefusedError(Refusal.TOO_MANY_OVER_MESH)
    reachable = Account.objects.filter(pk=member_id, enabled=True).exclude(address=None)
    if game.challenger != peer and not reachable.exists():
        raise RefusedError(Refusal.MESH_OFF)
    game.over_mesh, game.starter = True, cast(Seat, game.challenger)
    terms = replace(
        game.terms,
        answer_within_s=int(lifetime(game.rules_key, begun=False).total_seconds()),
        move_within_s=int(lifetime(game.rules_key, begun=True).total_seconds()),
        offers_defer_expiry=True,
        may_offer_again=peer,
        starts_alternate=False,
        take_backs=False,
    )
    game.set_terms(terms)

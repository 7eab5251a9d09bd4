"""Pairing players who look for an opponent."""

from datetime import datetime, timedelta

from django.db import transaction

from games import hooks
from games.actions.starting import is_busy, start_game
from games.actions.switches import require_strangers_on
from games.clock import LOBBY_TIME_CONTROLS, TIME_CONTROLS
from games.models import Game, Search
from hosting.current import host
from live.heartbeat import HEARTBEAT_S
from live.refusals import Refusal, RefusedError
from players.actions import lock_players, require_may_play
from players.hooks import before_strangers
from players.models import Block

# One missed heartbeat takes a player out of the pairing until they answer again.
LEASE = timedelta(seconds=HEARTBEAT_S + 2)


def begin_search(*, player_id: int, time_control: str, holder: str, now: datetime) -> None:
    """A player has one search. A second tab takes it over."""
    require_strangers_on()
    if time_control not in LOBBY_TIME_CONTROLS:
        raise RefusedError(Refusal.UNKNOWN_TIME_CONTROL)
    with transaction.atomic():
        require_may_play(*lock_players(player_id).values(), now=now)
        before_strangers(player_id=player_id)
        if is_busy(player_id):
            raise RefusedError(Refusal.ALREADY_PLAYING)
        Search(
            player_id=player_id,
            time_control=time_control,
            holder=holder,
            began_at=now,
            alive_until=now + LEASE,
        ).save()
        hooks.players_moved_on(player_ids=[player_id], now=now)
    # Only after the commit: of two who arrive together, at least one then sees the other.
    _pair(player_id, now)


def renew_search(*, player_id: int, holder: str, now: datetime) -> bool:
    """False when the search is over, or belongs to another tab."""
    if not host().strangers:
        end_search(player_id=player_id, holder=holder)
    if not Search.objects.filter(player=player_id, holder=holder).update(alive_until=now + LEASE):
        return False
    _pair(player_id, now)
    return True


@transaction.atomic
def end_search(*, player_id: int, holder: str) -> None:
    lock_players(player_id)
    Search.objects.filter(player=player_id, holder=holder).delete()


def _pair(player_id: int, now: datetime) -> None:
    alive = Search.objects.filter(alive_until__gt=now).order_by("began_at", "pk")
    blocked = Block.objects.filter(blocker=player_id).values("blocked")
    blockers = Block.objects.filter(blocked=player_id).values("blocker")
    alive = alive.exclude(player__in=blocked).exclude(player__in=blockers)
    while mine := alive.filter(player=player_id).first():
        alike = alive.filter(time_control=mine.time_control)
        theirs = alike.exclude(player=player_id).first()
        if theirs is None:
            return
        with transaction.atomic():
            players = lock_players(player_id, theirs.player_id)
            # Either may have been paired, cancelled or blocked while we waited for the locks.
            if alike.filter(player__in=players).count() == 2:
                start_game(
                    players=(players[theirs.player_id], players[player_id]),
                    kind=Game.Kind.LOBBY,
                    time_control=TIME_CONTROLS[mine.time_control],
                    now=now,
                )

"""What happens to games when something happens to their player. Hold the players' locks."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from games.actions.challenging import end_challenges_between, takes_strangers
from games.actions.starting import is_busy
from games.actions.storing import finish, lock_still_unfinished, lock_unfinished, store
from games.feeds import PLAYING
from games.models import ChallengePolicy, Game, Search
from games.queries import GameQuerySet
from live.hub import hub
from live.prepared import prepared
from live.refusals import Refusal, RefusedError
from players.rows import either_blocks


def refresh_games_of(*, player_id: int, now: datetime, live_only: bool = False) -> None:
    """Shows a new name, or a coming or going, and starts or stops the absence countdown."""
    for game in lock_still_unfinished((_live_of if live_only else _active_of)(player_id)):
        store(game, now)


@prepared
def _active_of(player_id: int) -> Iterable[str]:
    return Game.objects.active().played_by(player_id).order_by("pk").values_list("pk", flat=True)


@prepared
def _live_of(player_id: int) -> Iterable[str]:
    games = Game.objects.active().played_by(player_id).with_terms(at_leisure=False)
    return games.order_by("pk").values_list("pk", flat=True)


def show_new_name(*, player_id: int, now: datetime) -> None:
    """Gives all their games a new version, which the pages that are open find at the next poll."""
    games = _locking(Game.objects.played_by(player_id))
    Game.objects.filter(pk__in=games).update(version=F("version") + 1)


def _locking(games: GameQuerySet) -> QuerySet[Game, Any]:
    """By id, since an UPDATE alone would lock them in any order."""
    return games.select_for_update(no_key=True).order_by("pk").values("id")


def refresh_live_games_of(*, player_id: int, now: datetime) -> None:
    refresh_games_of(player_id=player_id, now=now, live_only=True)


def refuse_impossible_handover(*, guest_id: int, member_id: int) -> None:
    if (Game.objects.active() | Game.objects.in_break()).between(guest_id, member_id).exists():
        raise RefusedError(Refusal.OWN_OPPONENT)
    if is_busy(guest_id) and is_busy(member_id):
        raise RefusedError(Refusal.TWO_CLOCKED_GAMES)


def hand_over_games(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Finished games between the two stay the guest's: nobody holds both seats."""
    refuse_impossible_handover(guest_id=guest_id, member_id=member_id)  # for other callers
    guests = Game.objects.played_by(guest_id)
    members_unfinished = Game.objects.played_by(member_id).unfinished()
    list(_locking(guests | members_unfinished))
    end_challenges_between(one_id=guest_id, another_id=member_id, now=now)
    version = F("version") + 1
    guests.filter(player0=guest_id).exclude(player1=member_id).update(
        player0=member_id, version=version
    )
    guests.filter(player1=guest_id).exclude(player0=member_id).update(
        player1=member_id, version=version
    )
    # A search must not outlive the arrival of a clocked game.
    Search.objects.filter(player__in=[guest_id, member_id]).delete()
    # The guest's blocks are the member's by now.
    for game in lock_unfinished(Game.objects.waiting().played_by(member_id).exclude(player1=None)):
        if either_blocks(*game.player_ids):
            finish(game, Game.Ending.ABORTED, winner=None, now=now)
    if not takes_strangers(guest_id):
        ChallengePolicy.objects.get_or_create(
            player_id=member_id, defaults={"from_strangers": False}
        )
    refresh_games_of(player_id=member_id, now=now)
    hub.touch(PLAYING, [member_id])

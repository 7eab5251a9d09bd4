"""What happens to games when something happens to their player. Hold the players' locks."""

from datetime import datetime

from django.db.models import F

from games.actions.challenging import end_challenges_between, takes_strangers
from games.actions.starting import is_busy
from games.actions.storing import finish, lock_unfinished, store
from games.feeds import PLAYING
from games.models import ChallengePolicy, Game, Search, at_leisure
from games.rules.protocol import other
from games.signals import games_ending
from live.hub import hub
from live.refusals import RefusedError
from players.models import Block


def refresh_games_of(*, player_id: int, now: datetime, live_only: bool = False) -> None:
    """Shows a new name, or a coming or going, and starts or stops the absence countdown."""
    games = Game.objects.active().played_by(player_id)
    if live_only:
        games = games.exclude(at_leisure())
    for game in lock_unfinished(games):
        store(game, now)


def end_games_of(*, player_id: int, now: datetime) -> None:
    Search.objects.filter(player=player_id).delete()
    games = lock_unfinished(Game.objects.played_by(player_id))
    games_ending.send(Game, player_ids={pk for game in games for pk in game.player_ids})
    for game in games:
        seat = game.seat_of(player_id)
        if game.status == Game.Status.ACTIVE and seat is not None:
            finish(game, Game.Ending.LEFT, winner=other(seat), now=now)
        else:
            finish(game, Game.Ending.ABORTED, winner=None, now=now)


def hand_over_games(*, guest_id: int, member_id: int, now: datetime) -> None:
    """Finished games between the two stay the guest's: nobody holds both seats."""
    guests = Game.objects.played_by(guest_id)
    if guests.played_by(member_id).active().exists():
        raise RefusedError("own_opponent")
    if is_busy(guest_id) and is_busy(member_id):
        raise RefusedError("two_clocked_games")
    lock_unfinished(Game.objects.played_by(guest_id, member_id))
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
        if Block.objects.between(*game.player_ids).exists():
            finish(game, Game.Ending.ABORTED, winner=None, now=now)
    if not takes_strangers(guest_id):
        ChallengePolicy.objects.get_or_create(
            player_id=member_id, defaults={"from_strangers": False}
        )
    refresh_games_of(player_id=member_id, now=now)
    hub.touch(PLAYING, [member_id])

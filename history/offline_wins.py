"""Wins against the bots that run in the browser. A player's lock guards their rows."""

from dataclasses import asdict
from datetime import datetime

from django.db import transaction

from bots.offline import OfflineGame
from history.models import OfflineWin
from live.wire import Message
from players.actions import lock_player, require_may_play


def is_filed(player_id: int, game: OfflineGame) -> bool:
    return OfflineWin.objects.filter(player=player_id, seed=game.seed).exists()


@transaction.atomic
def file_offline_win(*, player_id: int, game: OfflineGame, now: datetime) -> None:
    """The caller has checked the game."""
    require_may_play(lock_player(player_id), now=now)
    if not is_filed(player_id, game):
        OfflineWin.objects.create(player_id=player_id, level=game.level, at=now, **asdict(game))


def hand_over_offline_wins(*, guest_id: int, member_id: int, now: datetime) -> None:
    own = OfflineWin.objects.filter(player=member_id).values("seed")
    OfflineWin.objects.filter(player=guest_id).exclude(seed__in=own).update(player=member_id)
    forget_offline_wins(player_id=guest_id, now=now)


def forget_offline_wins(*, player_id: int, now: datetime) -> None:
    OfflineWin.objects.filter(player=player_id).delete()


def offline_wins_for_download(player_id: int) -> list[Message]:
    wins = OfflineWin.objects.filter(player=player_id).order_by("at", "pk")
    return [dict(each) for each in wins.values("level", "starter", "moves", "at")]

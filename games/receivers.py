from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games import actions
from players.models import Player
from players.signals import (
    guest_signed_in,
    player_removed,
    player_renamed,
    players_blocked,
    presence_changed,
)


@receiver(presence_changed)
def refresh_live_games(player: Player, now: datetime, **kwargs: Any) -> None:
    actions.refresh_games_of(player_id=player.pk, now=now, live_only=True)


@receiver(players_blocked)
def end_challenges(player_ids: list[int], now: datetime, **kwargs: Any) -> None:
    actions.end_challenges_between(one_id=player_ids[0], another_id=player_ids[1], now=now)


@receiver(player_renamed)
def refresh_games(player: Player, now: datetime, **kwargs: Any) -> None:
    actions.refresh_games_of(player_id=player.pk, now=now)


@receiver(player_removed)
def end_games(player: Player, now: datetime, **kwargs: Any) -> None:
    actions.end_games_of(player_id=player.pk, now=now)


@receiver(guest_signed_in)
def hand_over_games(guest: Player, member: Player, now: datetime, **kwargs: Any) -> None:
    actions.hand_over_games(guest_id=guest.pk, member_id=member.pk, now=now)

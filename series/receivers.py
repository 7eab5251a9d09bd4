from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.signals import game_annulled, game_ended, game_started, player_moved_on
from players.models import Player
from players.signals import guest_signed_in, player_removed, players_blocked, presence_changed
from series import actions


@receiver(game_started)
def add_entry(game: Game, previous: Game | None, now: datetime, **kwargs: Any) -> None:
    actions.add_entry(game=game, previous=previous)
    if game.at_leisure:
        return  # it takes nobody away from the table that they are at
    people = [player.pk for player in game.players if player and not player.is_bot]
    actions.mark_elsewhere(player_ids=people, now=now)


@receiver([game_ended, game_annulled])
def announce_result(game: Game, **kwargs: Any) -> None:
    actions.announce_result(game=game)


@receiver(player_moved_on)
def mark_elsewhere(player_id: int, now: datetime, **kwargs: Any) -> None:
    actions.mark_elsewhere(player_ids=[player_id], now=now)


@receiver(presence_changed)
def end_requests(player: Player, now: datetime, **kwargs: Any) -> None:
    if not player.online:
        actions.end_requests_of(player_id=player.pk, now=now)


@receiver(game_ended)
def close_if_blocked(game: Game, **kwargs: Any) -> None:
    actions.close_if_blocked(game=game)


@receiver(player_removed)
def close_all_series(player: Player, now: datetime, **kwargs: Any) -> None:
    actions.close_series(player_id=player.pk, now=now)


@receiver(players_blocked)
def close_series_between(player_ids: list[int], now: datetime, **kwargs: Any) -> None:
    actions.close_series(player_id=player_ids[0], against=player_ids[1], now=now)


@receiver(guest_signed_in)
def close_series_with_oneself(guest: Player, member: Player, now: datetime, **kwargs: Any) -> None:
    actions.close_series(player_id=guest.pk, against=member.pk, now=now)

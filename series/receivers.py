from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.signals import game_ended, game_started, search_began
from players.models import Player
from players.signals import presence_changed
from series import actions


@receiver(game_started)
def file_game(game: Game, previous: Game | None, now: datetime, **kwargs: Any) -> None:
    actions.file_game(game=game, previous=previous)
    people = [player.pk for player in game.players if player and not player.is_bot]
    actions.end_series_of(player_ids=people, now=now)


@receiver(game_ended)
def announce_result(game: Game, **kwargs: Any) -> None:
    actions.announce_result(game=game)


@receiver(search_began)
def end_series(player_id: int, now: datetime, **kwargs: Any) -> None:
    actions.end_series_of(player_ids=[player_id], now=now)


@receiver(presence_changed)
def end_requests(player: Player, now: datetime, **kwargs: Any) -> None:
    if not player.online:
        actions.end_requests_of(player_id=player.pk, now=now)

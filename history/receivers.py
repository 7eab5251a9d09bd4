from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.signals import game_annulled, game_ended, games_ending
from history import actions
from players.models import Player
from players.signals import guest_signed_in


@receiver([game_ended, game_annulled])
def file_results(game: Game, **kwargs: Any) -> None:
    actions.file_results(game=game)


@receiver(guest_signed_in)
def hand_over_history(guest: Player, member: Player, **kwargs: Any) -> None:
    actions.hand_over_history(guest_id=guest.pk, member_id=member.pk)


@receiver(games_ending)
def lock_records(player_ids: set[int], **kwargs: Any) -> None:
    actions.lock_records(player_ids=player_ids)

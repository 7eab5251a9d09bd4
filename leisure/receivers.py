from typing import Any

from django.dispatch import receiver

from games.models import Game
from games.signals import game_changed
from leisure import actions
from players.models import Player
from players.signals import guest_signed_in, player_removed


@receiver(game_changed)
def update_items(game: Game, **kwargs: Any) -> None:
    actions.update_items(game=game)


@receiver(guest_signed_in)
def hand_over_items(guest: Player, member: Player, **kwargs: Any) -> None:
    actions.hand_over_items(guest_id=guest.pk, member_id=member.pk)


@receiver(player_removed)
def drop_mutes(player: Player, **kwargs: Any) -> None:
    if player.kind == Player.Kind.DELETED:
        actions.drop_mutes_of(player_id=player.pk)

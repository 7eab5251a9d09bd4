from datetime import datetime
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from games.models import Game
from games.signals import game_changed
from mesh.actions import accounts, outbox
from players.actions import name_mesh_player
from players.models import Player
from players.signals import player_removed, player_renamed


@receiver(game_changed)
def tell_peer(game: Game, **kwargs: Any) -> None:
    if game.over_mesh:
        outbox.tell_peer(game=game, now=timezone.now())


@receiver(player_renamed)
def announce_name(player: Player, **kwargs: Any) -> None:
    if player.is_member:
        accounts.want_announce(player_id=player.pk)


@receiver(player_removed)
def remove_from_mesh(player: Player, now: datetime, **kwargs: Any) -> None:
    if player.kind == Player.Kind.DELETED:
        accounts.close_account(player_id=player.pk)
    elif player.is_mesh:
        name_mesh_player(player_id=player.pk, name="", now=now)

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games import actions
from players.models import Player
from players.signals import presence_changed


@receiver(presence_changed)
def show_presence(player: Player, now: datetime, **kwargs: Any) -> None:
    actions.record_presence(player_id=player.pk, now=now)

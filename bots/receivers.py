import random
from datetime import datetime
from functools import partial
from typing import Any

from django.dispatch import receiver

from bots import runner
from bots.levels import PERFECT, draw_strength
from bots.models import BotSeat
from bots.review.access import games_in_play_of
from games.models import Game
from games.rules.protocol import SEATS, other
from games.signals import game_changed, game_started
from live import background
from live.refusals import RefusedError


@receiver(game_started)
def draw_bot_strength(game: Game, now: datetime, **kwargs: Any) -> None:
    for seat in SEATS:
        if (player := game.player_at(seat)).is_bot:
            strength = draw_strength(player.bot_level, random.Random())
            # Its answers could be relayed into the other game.
            if strength == PERFECT and games_in_play_of(game.player_ids[other(seat)], now).exists():
                raise RefusedError("playing_live")
            BotSeat.objects.create(game=game, seat=seat, strength=strength)


@receiver(game_changed)
def wake_bot(game: Game, **kwargs: Any) -> None:
    if game.status == Game.Status.ACTIVE and game.player_at(game.seat_to_move).is_bot:
        background.after_commit(partial(runner.take_turn, game.id, len(game.moves)))

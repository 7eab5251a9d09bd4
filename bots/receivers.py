import random
from functools import partial
from typing import Any

from django.dispatch import receiver

from bots import runner
from bots.levels import draw_strength
from bots.models import BotSeat
from games.models import Game
from games.rules.protocol import SEATS
from games.signals import game_changed, game_started
from live import background


@receiver(game_started)
def draw_bot_strength(game: Game, **kwargs: Any) -> None:
    for seat in SEATS:
        if (player := game.player_at(seat)).is_bot:
            strength = draw_strength(player.bot_level, random.Random())
            BotSeat.objects.create(game=game, seat=seat, strength=strength)


@receiver(game_changed)
def wake_bot(game: Game, **kwargs: Any) -> None:
    if game.status == Game.Status.ACTIVE and game.player_at(game.seat_to_move).is_bot:
        background.after_commit(partial(runner.take_turn, game.id, len(game.moves)))

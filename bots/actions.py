from datetime import datetime

from games.actions import start_game
from games.clock import TimeControl
from games.models import Game
from players.actions import find_bot
from players.models import Player


def start_bot_game(
    *, player: Player, level: str, time_control: TimeControl | None, now: datetime
) -> Game:
    return start_game(
        players=(player, find_bot(level=level)),
        kind=Game.Kind.BOT,
        time_control=time_control,
        now=now,
    )

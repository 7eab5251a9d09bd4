from django.db import models

from games.models import Game


class BotSeat(models.Model):
    """The bot's place in a game, and the strength that it drew for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="bot_seat")
    seat = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.game_id} at strength {self.strength}"

from django.db import models

from bots.analysis.lines import LONGEST_LINE
from games.models import Game


class BotSeat(models.Model):
    """The bot's place in a game, and the strength that it drew for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="bot_seat")
    seat = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.game_id} at strength {self.strength}"


class Review(models.Model):
    """The solver's findings on a finished game, or on a position that a viewer tried in it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reviews")
    # The moves from the start to a tried position. Empty for the game itself.
    line = models.CharField(max_length=LONGEST_LINE, blank=True)
    study = models.JSONField()
    # A copy of the study's, for the queue.
    stage = models.PositiveSmallIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    # One server keeps at it, since its worker remembers the proofs so far.
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField()
    requested_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "line"], name="one_review_a_line")]
        indexes = [models.Index(fields=["stage"], name="reviews_by_stage")]

    def __str__(self) -> str:
        return f"{self.game_id} {self.line}".strip()

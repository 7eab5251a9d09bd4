from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from bots.analysis.lines import LONGEST_LINE, LONGEST_VARIATIONS, query_of
from games.models import Game
from players.models import Player

LONGEST_POSITION = 43


class BotSeat(models.Model):
    """The bot's place in a game, and the strength that it drew for it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="bot_seat")
    seat = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.game_id} at strength {self.strength}"


class Review(models.Model):
    """The solver's findings on a finished game, or on a position that a viewer tried in it."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="reviews")
    # Instead of a game: the first position and the moves of one from the analysis board.
    entered = models.CharField(
        max_length=LONGEST_POSITION + 1 + LONGEST_LINE, blank=True, default="", db_default=""
    )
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
        constraints = [
            models.UniqueConstraint(fields=["game", "line"], name="one_review_a_line"),
            models.UniqueConstraint(
                fields=["entered", "line"],
                condition=Q(game=None),
                name="one_review_an_entered_line",
            ),
        ]
        indexes = [models.Index(fields=["stage"], name="reviews_by_stage")]

    def __str__(self) -> str:
        return f"{self.game_id or self.entered} {self.line}".strip()


class OpeningMove(models.Model):
    """One of a person's first moves in a finished game, for the explorer.

    Rows and not counters, which every ending would have to queue for.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    position_key = models.CharField(max_length=24)
    pit = models.PositiveSmallIntegerField()
    # 1, 0 or -1: whoever played it won, drew or lost.
    result = models.SmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["position_key", "pit", "result"], name="opening_moves")]

    def __str__(self) -> str:
        return f"{self.pit} in {self.game_id}"


class KeptGame(models.Model):
    """What a player entered on the analysis board. Its name may be a child's, so it is private."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="kept_games", verbose_name=_("player")
    )
    name = models.CharField(max_length=60)
    position = models.CharField(_("position"), max_length=LONGEST_POSITION)
    moves = models.CharField(_("moves"), max_length=LONGEST_LINE, blank=True)
    variations = models.CharField(max_length=LONGEST_VARIATIONS, blank=True)
    # If two people played it on one device: a `PlayedOnOneDevice`, as stored.
    one_device = models.JSONField(null=True)
    kept_at = models.DateTimeField(_("created"))

    class Meta:
        verbose_name = _("kept game")
        verbose_name_plural = _("kept games")
        constraints = [
            models.UniqueConstraint(fields=["player", "position", "moves"], name="kept_once")
        ]

    def __str__(self) -> str:
        return f"{self.position} {self.moves}"

    def get_absolute_url(self) -> str:
        return f"{reverse('analysis')}?{query_of(self.position, self.moves, self.variations)}"

"""Change these only through `puzzles.actions`. A puzzle is named by its id in `puzzles.shipped`."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.models import Player
from ratings import glicko
from ratings.glicko import Strength

BEGINNER = Strength(700, 300, 0.09)


class PuzzleRecord(models.Model):
    """Everyone who has tried a puzzle has one."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="puzzle_record"
    )
    rating = models.FloatField(_("rating"), default=BEGINNER.rating)
    deviation = models.FloatField(default=BEGINNER.deviation)
    volatility = models.FloatField(default=BEGINNER.volatility)
    rated_at = models.DateTimeField(null=True)
    best_sprint = models.PositiveSmallIntegerField(_("best sprint"), default=0)

    class Meta:
        verbose_name = _("puzzle record")
        verbose_name_plural = _("puzzle records")

    def __str__(self) -> str:
        return str(self.player)

    def at(self, now: datetime) -> Strength:
        rested = now - (self.rated_at or now)
        stored = Strength(self.rating, self.deviation, self.volatility)
        return glicko.after_rest(stored, rested / timedelta(days=1))


class Attempt(models.Model):
    """A player's first try at a puzzle, and what came of the later ones."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.CharField(max_length=8)
    at = models.DateTimeField()
    # With no wrong move and no hint.
    right = models.BooleanField()
    rating_change = models.SmallIntegerField()
    # When they first made all its moves themselves, after however many tries.
    solved_at = models.DateTimeField(null=True)
    # They have yet to solve it without a slip.
    missed = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.player_id} tried {self.puzzle}"


class SolvedDay(models.Model):
    """A date, by the player's own clock, whose daily puzzle they solved."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_solved_day")]

    def __str__(self) -> str:
        return f"{self.player_id} solved {self.day}"


class Sprint(models.Model):
    """A player's latest."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    puzzles = models.JSONField()
    ends_at = models.DateTimeField()
    answered = models.PositiveSmallIntegerField(default=0)
    solved = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.solved} of {self.answered}"

    def is_running(self, now: datetime) -> bool:
        return now < self.ends_at and self.answered < len(self.puzzles)


class MistakeSet(models.Model):
    """Puzzles from one seat's mistakes in a finished game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    # Null while it waits for the solver.
    stored = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_set_a_seat")]
        indexes = [models.Index(fields=["id"], condition=Q(stored__isnull=True), name="unmade")]

    def __str__(self) -> str:
        return f"{self.game_id}, seat {self.seat}"

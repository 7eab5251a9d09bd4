from datetime import UTC, datetime

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.titles import TITLES
from live.wire import Message
from players.models import Player
from ratings import glicko
from ratings.glicko import Strength

DAY_MS = 24 * 60 * 60 * 1000


def in_ms(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def shown(strength: Strength) -> Message:
    return {"rating": round(strength.rating), "provisional": strength.provisional}


def label(strength: Strength) -> str:
    return f"{round(strength.rating)}{'?' if strength.provisional else ''}"


class Rating(models.Model):
    """Where a player's entries for one game have led. Change it only through `ratings.ledger`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    rules_key = models.CharField(max_length=32)
    # A pupil's, among pupils. Only they and their teachers see it.
    in_school = models.BooleanField()
    rating = models.FloatField(_("rating"))
    deviation = models.FloatField()
    volatility = models.FloatField()
    games = models.IntegerField(_("games"), default=0)
    # Since 1970: its last game, and its last entry of any kind.
    played_ms = models.BigIntegerField(null=True)
    written_ms = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        indexes = [models.Index(fields=["rules_key", "in_school", "rating"], name="leaderboard")]
        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key", "in_school"], name="one_rating")
        ]

    def __str__(self) -> str:
        return f"{self.player} · {self.title}"

    @classmethod
    def first(cls, player_id: int, rules_key: str, *, in_school: bool) -> "Rating":
        start = glicko.NEW_PUPIL if in_school else glicko.NEWCOMER
        return cls(player_id=player_id, rules_key=rules_key, in_school=in_school, **vars(start))

    @property
    def title(self) -> str:
        return str(TITLES[self.rules_key])

    @property
    def stored(self) -> Strength:
        return Strength(self.rating, self.deviation, self.volatility)

    def at(self, moment_ms: int) -> Strength:
        rested_ms = 0 if self.played_ms is None else moment_ms - self.played_ms
        return glicko.after_rest(self.stored, rested_ms / DAY_MS)


class Entry(models.Model):
    """A line of the ledger. It is written once."""

    class Kind(models.TextChoices):
        GAME = "game", _("Game")
        REFUND = "refund", _("Annulled")
        RESTORED = "restored", _("Restored")

    account = models.ForeignKey(Rating, models.CASCADE, related_name="entries", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_entries")
    kind = models.CharField(max_length=8, choices=Kind)
    at_ms = models.BigIntegerField(db_index=True)
    # Each a rating, a deviation and a volatility.
    stored_before = models.JSONField()
    stored_after = models.JSONField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["account", "at_ms"], name="one_entry_at_a_time"),
            models.UniqueConstraint(
                fields=["game", "account"], condition=Q(kind="game"), name="rated_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.change:+} for {self.game_id}"

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(self.at_ms / 1000, UTC)

    @property
    def before(self) -> Strength:
        return Strength(*self.stored_before)

    @property
    def after(self) -> Strength:
        return Strength(*self.stored_after)

    @property
    def change(self) -> int:
        """As players see it, so that the numbers on a page add up."""
        return round(self.after.rating) - round(self.before.rating)


class HiddenRatings(models.Model):
    """A player who would rather not see ratings."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        verbose_name_plural = "hidden ratings"

    def __str__(self) -> str:
        return f"hidden from {self.pk}"


class SolverMatch(models.Model):
    """How often a member chose one of the solver's moves in a rated Mangala game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    rating = models.IntegerField()
    # Solved positions in which some move was worse than another. Null until it has been studied.
    choices = models.PositiveSmallIntegerField(null=True)
    best = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "solver matches"
        indexes = [models.Index(fields=["id"], condition=Q(choices=None), name="unstudied")]

    def __str__(self) -> str:
        return f"{self.best} / {self.choices}"

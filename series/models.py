from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models import Game


class Series(models.Model):
    """A game and its rematches. Its score is always computed from them."""

    class Meta:
        verbose_name = _("series")
        verbose_name_plural = pgettext_lazy("plural", "series")

    def __str__(self) -> str:
        return gettext("Series %(number)s") % {"number": self.pk}


class Match(models.Model):
    """Sets in a row within a series. It changes only under the lock of its latest set.

    Its score and its winner are computed from the sets, so that they follow an annulment.
    """

    class Ending(models.TextChoices):
        PLAYED_OUT = "played_out", _("Played out")
        GIVEN_UP = "given_up", _("Given up")
        LEFT = "left", _("Left the game")
        NO_SHOW = "no_show", _("Didn't show up")
        # By an aborted set, a block by a player who is not behind, or both players staying away.
        # Nobody wins.
        STOPPED = "stopped", _("Stopped")

    sets = models.PositiveSmallIntegerField()
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    # The seat that gave up, left or stayed away.
    forfeited_by = models.PositiveSmallIntegerField(null=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.pk}"


def recent_since(now: datetime) -> datetime:
    """A request made at the last moment keeps its whole wait, and then its answer is shown."""
    return now - timedelta(seconds=settings.REMATCH_WINDOW_SECONDS + 2 * settings.REMATCH_SECONDS)


class SeriesGameQuerySet(models.QuerySet["SeriesGame"]):
    def ended_since(self, since: datetime, *player_ids: int) -> Self:
        """Of these players' games, but for those at leisure."""
        return self.filter(
            Q(game__player0__in=player_ids) | Q(game__player1__in=player_ids),
            game__status=Game.Status.FINISHED,
            game__ended_at__gt=since,
            game__stored_terms__at_leisure=False,
        )


class SeriesGame(models.Model):
    """A game's place in its series, and where its rematch stands.

    A waiting request itself is in the cache. This row is its lock, and says how the last one ended.
    """

    class Rematch(models.TextChoices):
        UNASKED = "unasked"
        ASKED = "asked"
        STARTED = "started"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        GONE = "gone"
        ELSEWHERE = "elsewhere"
        UNANSWERED = "unanswered"
        RESTARTED = "restarted"
        # By a block, a ban or a deleted account. Players are not told which.
        CLOSED = "closed"

    FINAL = (Rematch.STARTED, Rematch.DECLINED, Rematch.ELSEWHERE, Rematch.CLOSED)

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="in_series")
    series = models.ForeignKey(Series, models.PROTECT, related_name="games")
    number = models.PositiveIntegerField()
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="games")
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="successor")
    rematch = models.CharField(max_length=16, choices=Rematch, default=Rematch.UNASKED)
    # Whom `rematch` is about: who asked, declined, withdrew, went, or did not answer.
    rematch_seat = models.PositiveSmallIntegerField(null=True)

    objects = SeriesGameQuerySet.as_manager()

    class Meta:
        db_table = "series_entry"
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="one_game_a_place_in_series")
        ]

    def __str__(self) -> str:
        return f"Game {self.number} of series {self.series_id}"

    @property
    def askable_until(self) -> datetime | None:
        """None when this game cannot have a rematch, whatever the time."""
        game = self.game
        if game.ended_at is None or game.ending == Game.Ending.LEFT or self.rematch in self.FINAL:
            return None
        return game.ended_at + timedelta(seconds=settings.REMATCH_WINDOW_SECONDS)

"""Results and records are copies of what games say, so that no page has to read them all."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.models import BotLevel, Player


class Result(models.Model):
    """A finished game from one person's side. Ids rise in the order in which games ended."""

    class Verdict(models.TextChoices):
        WON = "won", _("Won")
        DRAWN = "drawn", _("Drawn")
        LOST = "lost", _("Lost")
        VOID = "void", _("No result")

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    opponent = models.ForeignKey(Player, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    rules_key = models.CharField(max_length=32)
    kind = models.CharField(max_length=16, choices=Game.Kind)
    verdict = models.CharField(max_length=8, choices=Verdict)

    class Meta:
        # One for each set of filters, so that a rare match is never searched for.
        indexes = [
            models.Index(fields=["player", *game, *filters, "id"], name="_".join([name, *filters]))
            for name, game in (("result", []), ("result_rules", ["rules_key"]))
            for filters in (
                [],
                ["verdict"],
                ["kind"],
                ["kind", "verdict"],
                ["opponent"],
                ["opponent", "verdict"],
            )
        ]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_result_a_seat")]

    def __str__(self) -> str:
        return f"{self.player_id} {self.verdict} {self.game_id}"


class Record(models.Model):
    """A person's count against one opponent, or against everyone when there is none."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    won = models.IntegerField(default=0)
    drawn = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)
    # The id of the newest result, which orders opponents by when they were last played.
    latest = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["player", "latest"], name="records_by_recency")]
        constraints = [
            models.UniqueConstraint(fields=["player", "opponent"], name="one_record_a_pair"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(opponent=None), name="one_overall_record"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.won}–{self.drawn}–{self.lost}"

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class OfflineWin(models.Model):
    """A win against a bot in the browser. It counts on the ladder, in no record."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="offline_wins", db_index=False)
    level = models.CharField(_("level"), max_length=8, choices=BotLevel)
    strength = models.PositiveSmallIntegerField()
    # Drawn for each game, so it also tells a second delivery from a second game.
    seed = models.PositiveBigIntegerField()
    starter = models.PositiveSmallIntegerField()
    moves = models.TextField(_("moves"))
    at = models.DateTimeField(_("arrived"))

    class Meta:
        verbose_name = _("offline win")
        verbose_name_plural = _("offline wins")
        constraints = [
            models.UniqueConstraint(fields=["player", "seed"], name="an_offline_win_once")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} beat {self.level}"

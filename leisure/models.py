from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.models import Player


class ListStage(models.TextChoices):
    ACTIVE = "active"
    PENDING = "pending"
    COMPLETED = "completed"


class Situation(models.TextChoices):
    """Where a game stands for one of its players."""

    INVITING = "inviting", _("Invitation")
    CHALLENGING = "challenging", _("You challenged them")
    CHALLENGED = "challenged", _("They challenged you")
    YOUR_MOVE = "your_move", _("Your move")
    THEIR_MOVE = "their_move", _("Their move")
    DRAW_OFFERED = "draw_offered", _("They offer a draw")
    # A clocked game from the home page. Following its turns would cost each move two more writes.
    LIVE = "live"
    OVER = "over"
    # A finished set of a match whose next one waits until both ask for it.
    NEXT_SET = "next_set", _("Next set")
    READY = "ready", _("Ready for the next set")


WAITING_ON_ME = (
    Situation.CHALLENGED,
    Situation.YOUR_MOVE,
    Situation.DRAW_OFFERED,
    Situation.NEXT_SET,
)
AFTER_THE_END = (Situation.OVER, Situation.NEXT_SET, Situation.READY)


class ListedGameQuerySet(models.QuerySet["ListedGame"]):
    def shown(self) -> Self:
        return self.filter(forgotten=False)

    def waiting(self) -> Self:
        return self.shown().filter(waiting=True)

    def not_muted(self) -> Self:
        muted = Mute.objects.filter(player=OuterRef("player"), muted=OuterRef("opponent"))
        return self.filter(~Exists(muted))

    def newest_first(self) -> Self:
        return self.order_by("-changed_at", "-pk")

    def game_between(self, player_id: int | None, opponent_id: int) -> str | None:
        """The newest that waits on the player, or else the newest."""
        listed_games = self.shown().filter(player=player_id, opponent=opponent_id).newest_first()
        listed = listed_games.waiting().first() or listed_games.first()
        return listed.game_id if listed else None


class ListedGame(models.Model):
    """A game in one person's Games tab. It is kept in the game's own transactions."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+", null=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="in_lists", db_index=False)
    stage = models.CharField(max_length=16, choices=ListStage)
    situation = models.CharField(max_length=16, choices=Situation, db_column="standing")
    waiting = models.BooleanField()
    plies = models.PositiveIntegerField()
    changed_at = models.DateTimeField()
    forgotten = models.BooleanField(default=False)
    # The last thing that the opponent did which is worth a notification.
    news = models.CharField(max_length=16, blank=True)
    news_at = models.DateTimeField(null=True)

    objects = ListedGameQuerySet.as_manager()

    class Meta:
        db_table = "leisure_item"
        indexes = [
            models.Index(fields=["player", "changed_at", "id"], name="items_by_change"),
            models.Index(fields=["player", "stage", "changed_at", "id"], name="items_by_stage"),
            models.Index(fields=["player"], condition=Q(waiting=True), name="waiting_items"),
            models.Index(fields=["news_at"], condition=Q(news_at__isnull=False), name="item_news"),
        ]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_item_a_seat")]

    def __str__(self) -> str:
        return f"{self.game_id} for {self.player_id}"


class Mute(models.Model):
    """No notifications about this player's moves and challenges."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    muted = models.ForeignKey(Player, models.CASCADE, related_name="muted_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "muted"], name="one_mute_a_pair"),
            models.CheckConstraint(condition=~Q(player=F("muted")), name="mutes_another"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} mutes {self.muted_id}"

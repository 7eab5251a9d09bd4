from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from players.models import Player


class Report(models.Model):
    class Category(models.TextChoices):
        CHEATING = "cheating", _("Cheating")
        STALLING = "stalling", _("Stalling or leaving on purpose")
        NAME = "name", _("An offensive name")
        OTHER = "other", _("Something else")

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(
        Player, models.PROTECT, related_name="+", verbose_name=_("reported by")
    )
    reported = models.ForeignKey(
        Player, models.PROTECT, related_name="reports", verbose_name=_("reported player")
    )
    game = models.ForeignKey(Game, models.PROTECT, related_name="+", verbose_name=_("game"))
    category = models.CharField(_("subject"), max_length=16, choices=Category)
    details = models.TextField(_("details"), max_length=500, blank=True)
    # The names and the game as they were, which a rename or a deleted account does not change.
    evidence = models.JSONField()
    status = models.CharField(_("state"), max_length=16, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("created"))

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(fields=["game", "reporter"], name="one_report_a_game")
        ]
        permissions = [("close_report", "Can uphold or dismiss a report")]

    def __str__(self) -> str:
        return gettext("Report %(number)s") % {"number": self.pk}


class NoticeQuerySet(models.QuerySet["Notice"]):
    def current(self, now: datetime) -> "NoticeQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=now), shown=True).order_by("-pk")


class Notice(models.Model):
    text = models.CharField(_("text"), max_length=200)
    shown = models.BooleanField(_("shown"), default=True)
    until = models.DateTimeField(_("until"), null=True, blank=True)

    # modeltranslation swaps the manager's class for one that the type checker can't find.
    objects = NoticeQuerySet.as_manager()  # type: ignore[django-manager-missing]

    class Meta:
        verbose_name = _("site notice")
        verbose_name_plural = _("site notices")

    def __str__(self) -> str:
        return self.text

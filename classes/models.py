from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classes.lists.readings import LONGEST_CLASS_NAME, LONGEST_NUMBER
from live.codes import new_code
from players.models import Player
from players.typed_names import LONGEST_NAME, alphabetical, numbered

# Each kind of code has a length of its own, which is how /join/ tells them apart.
DOOR_CODE_LENGTH, CARD_CODE_LENGTH = 7, 9
# Between signing in and the page's first word over its socket.
ARRIVING_FOR = timedelta(seconds=15)


def new_card_code() -> str:
    return new_code(CARD_CODE_LENGTH)


class Classroom(models.Model):
    """Change it, and its pupils, only through `classes.actions`."""

    class NamesOutside(models.TextChoices):
        """What others in a tournament see of a pupil's name."""

        HIDDEN = "hidden", _("A number, like “Pupil 4821”")
        SHORT = "short", _("The first name and an initial, like “Ayşe K.”")
        FULL = "full", _("The whole name")

    name = models.CharField(_("name"), max_length=LONGEST_CLASS_NAME)
    teachers = models.ManyToManyField(Player, related_name="teaching")
    # A teacher's lists go to their classes by name, so nobody is given one without agreeing.
    invited = models.ManyToManyField(Player, related_name="invited_to_teach")
    strangers = models.BooleanField(_("may play strangers"), default=False)
    mesh = models.BooleanField(_("may use the mesh"), default=False)
    names_outside = models.CharField(
        max_length=8, choices=NamesOutside, default=NamesOutside.HIDDEN
    )
    # While the class is open, whoever types this can tap a name.
    door_code = models.CharField(max_length=DOOR_CODE_LENGTH, blank=True, db_index=True)
    door_open_until = models.DateTimeField(null=True)
    archived = models.BooleanField(_("archived"), default=False)
    created_at = models.DateTimeField(_("created"))

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")
        permissions = [("archive_classroom", "Can archive a class")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.pk])

    def is_open(self, now: datetime) -> bool:
        return self.door_open_until is not None and now < self.door_open_until


class Pupil(models.Model):
    """The only place that holds a child's real name. Their `Player` has none."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="pupil")
    classroom = models.ForeignKey(Classroom, models.PROTECT, related_name="pupils")
    name = models.CharField(max_length=LONGEST_NAME)
    # 2 for the second with this name in the class.
    namesake = models.PositiveSmallIntegerField(default=1)
    number = models.CharField(
        pgettext_lazy("a pupil's", "school number"), max_length=LONGEST_NUMBER, blank=True
    )
    # As it is printed, so that the cards can be printed again.
    card_code = models.CharField(max_length=CARD_CODE_LENGTH, unique=True, default=new_card_code)
    # Null once they have signed out.
    signed_in_at = models.DateTimeField(null=True)
    # They may choose a name and a password, and so leave the class as a member.
    released = models.BooleanField(default=False)

    def __str__(self) -> str:
        """Not their name, which would reach logs and the admin this way."""
        return f"Pupil of player {self.pk}"

    @property
    def label(self) -> str:
        return numbered(self.name, self.namesake)

    def is_here(self, now: datetime) -> bool:
        at = self.signed_in_at
        return at is not None and (self.player.online or now - at < ARRIVING_FOR)


class Homework(models.Model):
    class Kind(models.TextChoices):
        PUZZLES = "puzzles", _("Puzzles")
        LESSONS = "lessons", _("Lessons")
        BOT = "bot", _("A bot to beat")

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="homework")
    kind = models.CharField(max_length=8, choices=Kind)
    # Puzzles' ids, lessons' slugs, or one bot's level.
    parts = models.JSONField()
    theme = models.CharField(max_length=16, blank=True)
    due = models.DateField()
    set_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "homework"

    def __str__(self) -> str:
        return f"{self.get_kind_display()} · {self.due}"


def by_name(pupils: Iterable[Pupil]) -> list[Pupil]:
    return sorted(pupils, key=lambda each: alphabetical(each.label))

from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy


class BotLevel(models.TextChoices):
    EASY = "easy", gettext_lazy("Easy")
    MEDIUM = "medium", gettext_lazy("Medium")
    HARD = "hard", gettext_lazy("Hard")


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who can take a seat."""

    class Kind(models.TextChoices):
        GUEST = "guest"
        BOT = "bot"

    kind = models.CharField(max_length=8, choices=Kind)
    # Never shown. A colon keeps generated ones apart from any name that a person could choose.
    username = models.CharField(max_length=64, unique=True)
    bot_level = models.CharField(max_length=8, choices=BotLevel, blank=True)
    online = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(online=True), name="online_players")
        ]

    def __str__(self) -> str:
        if self.is_bot:
            return gettext("Bot · %(level)s") % {"level": self.get_bot_level_display()}
        return gettext("Guest %(number)s") % {"number": self.guest_number}

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def guest_number(self) -> int:
        # The multiplier shares no factor with 9000, so 9000 guests in a row all differ.
        return 1000 + int(self.pk) * 5897 % 9000

    def view(self) -> dict[str, Any]:
        """What a browser needs to name this player in its own language."""
        if self.is_bot:
            return {"id": self.pk, "kind": self.kind, "level": self.bot_level}
        return {"id": self.pk, "kind": self.kind, "number": self.guest_number}

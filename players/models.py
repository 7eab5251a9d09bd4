from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players import names

# Any longer, and a number from an address could overflow a column.
ID_PATTERN = "[0-9]{1,15}"
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
MESH_PREFIX = "mesh:"
BOTS_FIRST_GAME = "mangala.1"
GUEST_NUMBERS = 9000
# It shares no factor with 9000, so 9000 guests in a row all get different numbers.
GUEST_NUMBER_STEP = 5897


class BotLevel(models.TextChoices):
    """The ladder, from the bottom. Four levels are stored by name, and the rest by number."""

    SLEEPY = "1", _("Sleepy")
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    GREEDY = "4", _("Greedy")
    WARY = "5", _("Wary")
    CUNNING = "6", _("Cunning")
    HARD = "hard", _("Hard")
    PERFECT = "perfect", _("Perfect")

    @property
    def number(self) -> int:
        return list(BotLevel).index(self) + 1


class BotProfile(models.Model):
    level = models.CharField(_("level"), primary_key=True, max_length=8, choices=BotLevel)
    name = models.CharField(_("name"), max_length=names.LONGEST)
    description = models.CharField(_("description"), max_length=200)

    objects: ClassVar[models.Manager["BotProfile"]] = models.Manager()

    class Meta:
        verbose_name = _("bot")
        verbose_name_plural = _("bots")

    def __str__(self) -> str:
        return self.name

    @property
    def number(self) -> int:
        return BotLevel(self.level).number


def bot_names() -> dict[str, str]:
    """By level, in the current language."""
    return {profile.level: profile.name for profile in BotProfile.objects.all()}


def bot_username(level: str, rules_key: str) -> str:
    return f"bot:{level}:{rules_key}".removesuffix(f":{BOTS_FIRST_GAME}")


class BanReason(models.Model):
    text = models.CharField(_("text"), max_length=200)
    offered = models.BooleanField(_("in use"), default=True)

    objects: ClassVar[models.Manager["BanReason"]] = models.Manager()

    class Meta:
        verbose_name = _("ban reason")
        verbose_name_plural = _("ban reasons")

    def __str__(self) -> str:
        return self.text


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(kind=Player.Kind.MEMBER, username=names.fold(username or ""))

    def answering_to(self, typed: str) -> list["Player"]:
        """The member of that name, or else up to two whose names it is without their accents."""
        members = self.filter(kind=Player.Kind.MEMBER)
        exact = members.filter(username=names.fold(typed))
        return list(exact or members.filter(username__regex=f"^{names.typed_plainly(typed)}$")[:2])

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create(
            kind=Player.Kind.MEMBER,
            username=names.fold(username),
            name=names.tidy(username),
            password=make_password(password),
            is_staff=True,
            is_superuser=True,
        )


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who can take a seat."""

    class Kind(models.TextChoices):
        GUEST = "guest", _("Guest")
        MEMBER = "member", _("Member")
        BOT = "bot", _("Bot")
        DELETED = "deleted", _("Deleted")
        MESH = "mesh", _("Mesh player")
        PUPIL = "pupil", _("Pupil")

    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    # A member's folded name. The others' have a colon, which no name can.
    username = models.CharField(
        _("name"), max_length=64, unique=True, validators=[names.validate_name]
    )
    name = models.CharField(max_length=names.LONGEST, blank=True)
    bot_level = models.CharField(max_length=8, choices=BotLevel, blank=True)
    is_staff = models.BooleanField(_("moderator"), default=False)
    online = models.BooleanField(_("online"), default=False)
    banned_until = models.DateTimeField(null=True)
    ban_reason = models.ForeignKey(BanReason, models.PROTECT, null=True, related_name="+")
    # Raised to make every open socket show its session again.
    socket_epoch = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [models.Index(fields=["id"], condition=Q(online=True), name="online_players")]
        permissions = [
            ("ban_player", "Can ban a player and lift a ban"),
            ("rename_player", "Can rename a member"),
            ("reset_password", "Can reset a member's password"),
        ]

    def __str__(self) -> str:
        return self.shown_name(bot_names() if self.is_bot else {})

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.pk])

    def get_short_name(self) -> str:
        return self.name

    def shown_name(self, known: Mapping[Any, str]) -> str:
        """`known` has the bots' names by level, and those of the reader's own pupils by id."""
        if self.is_pupil:
            return known.get(self.pk) or gettext("Pupil %(number)s") % {"number": self.guest_number}
        if self.kind == self.Kind.GUEST:
            return gettext("Guest %(number)s") % {"number": self.guest_number}
        if self.kind == self.Kind.DELETED:
            return gettext("Anonymous")
        if self.is_mesh:
            # First, where no ellipsis can hide it. No member's name has brackets.
            return f"[mesh] {self.name or self.mesh_address[:8]}"
        return known[self.bot_level] if self.is_bot else self.name

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def bot_rules(self) -> str:
        """The game that this bot plays. Each game has its own bots, so records stay apart."""
        return "".join(self.username.split(":")[2:]) or BOTS_FIRST_GAME

    @property
    def is_member(self) -> bool:
        return self.kind == self.Kind.MEMBER

    @property
    def is_pupil(self) -> bool:
        """A child in a class, which alone holds their name."""
        return self.kind == self.Kind.PUPIL

    @property
    def public_name(self) -> str:
        """For programs and other sites, which show a name as it is. Empty for a guest."""
        return f"Pupil {self.guest_number}" if self.is_pupil else self.name

    @property
    def is_mesh(self) -> bool:
        """Someone on another client, whose name is whatever they announce."""
        return self.kind == self.Kind.MESH

    @property
    def mesh_address(self) -> str:
        return self.username.removeprefix(MESH_PREFIX) if self.is_mesh else ""

    @property
    def guest_number(self) -> int:
        return 1000 + int(self.pk) * GUEST_NUMBER_STEP % GUEST_NUMBERS

    def is_banned(self, now: datetime) -> bool:
        return self.banned_until is not None and now < self.banned_until

    def view(self) -> dict[str, Any]:
        """What a browser needs to name this player in its own language."""
        if self.is_mesh:
            return {"id": self.pk, "kind": self.kind, "name": self.shown_name({})}
        details: dict[str, dict[str, Any]] = {
            self.Kind.GUEST: {"number": self.guest_number},
            self.Kind.MEMBER: {"name": self.name},
            self.Kind.PUPIL: {"number": self.guest_number, "name": self.public_name},
            self.Kind.BOT: {"level": self.bot_level},
        }
        return {"id": self.pk, "kind": self.kind, **details.get(self.kind, {})}


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, one: int, another: int) -> "BlockQuerySet":
        return self.filter(Q(blocker=one, blocked=another) | Q(blocker=another, blocked=one))


class Block(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="blocks_another"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"

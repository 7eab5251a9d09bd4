import zlib
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.conf import settings
from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

ONLY_ROW = 1
LONGEST_PAGE = 6000
# The column that switches each game. Mangala has none.
GAME_SWITCHES = {"ttt.1": "ttt", "four_in_a_row.1": "four_in_a_row", "chess.1": "chess"}


class SiteSettings(models.Model):
    """What the host has chosen. Read it with `hosting.current.host`."""

    name = models.CharField(_("name"), max_length=60, default="Mangala")
    logo = models.BinaryField(default=b"")
    # A hash of the logo, with its extension. Empty while there is none.
    logo_name = models.CharField(max_length=32, blank=True, editable=False)
    contact = models.CharField(_("contact"), max_length=200, blank=True)

    language = models.CharField(
        _("default language"), max_length=8, choices=settings.LANGUAGES, default="en"
    )
    browser_language = models.BooleanField(_("prefer the browser's language"), default=True)
    time_zone = models.CharField(_("default time zone"), max_length=64, default="UTC")

    # Empty for the standard text, which then follows each release.
    about = models.TextField(_("About"), max_length=LONGEST_PAGE, blank=True)
    privacy = models.TextField(_("Privacy"), max_length=LONGEST_PAGE, blank=True)

    sign_up = models.BooleanField(_("sign-up"), default=True)
    strangers = models.BooleanField(_("play with strangers"), default=True)
    public_lists = models.BooleanField(_("public lists of games"), default=True)
    ttt = models.BooleanField(_("Tic-Tac-Toe"), default=True)
    four_in_a_row = models.BooleanField(_("Four in a Row"), default=True)
    chess = models.BooleanField(_("Chess"), default=True)

    objects: ClassVar[models.Manager["SiteSettings"]] = models.Manager()

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        default_permissions = ("view", "change")
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_site")]

    def __str__(self) -> str:
        return gettext("Site settings")

    @property
    def logo_url(self) -> str:
        if not self.logo_name:
            return static("img/logo.svg")
        return reverse("logo", args=self.logo_name.split("."))

    @property
    def stamp(self) -> str:
        """Changes with what the frame of every page shows."""
        shown = (self.name, self.logo_name, bool(self.contact), self.public_lists)
        return f"{zlib.crc32(repr(shown).encode()):08x}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def games_off(self) -> set[str]:
        """By the key of their rules."""
        return {key for key, switch in GAME_SWITCHES.items() if not getattr(self, switch)}


def create_settings(apps: Apps | None = None, **signal: Any) -> None:
    if apps is None or "sitesettings" in apps.all_models["hosting"]:
        SiteSettings.objects.get_or_create(pk=ONLY_ROW)

from typing import Any

from django.contrib import admin
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from moderation.actions import set_moderator
from moderation.admin.bans import BanForm, ban_player, ban_text
from moderation.admin.search import players_matching
from moderation.admin.verbs import Verb, VerbAdmin, VerbForm
from moderation.site import site
from players import actions
from players.fields import NameField, PasswordField
from players.models import Player

# Only an administrator has every permission, and so this one.
ADMINISTRATOR = "auth.change_group"


class RenameForm(VerbForm):
    name = NameField()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["name"].owner = self.subject  # type: ignore[attr-defined]

    def particulars(self) -> str:
        return f"({self.subject.name} → {self.cleaned_data['name']})"


class ResetPasswordForm(VerbForm):
    password = PasswordField(
        new=True,
        label=_("New password"),
        help_text=_("Give it to the player yourself. They are signed out everywhere."),
    )

    def clean_password(self) -> str:
        """Hashed here, before the transaction."""
        validate_password(self.cleaned_data["password"])
        return make_password(self.cleaned_data["password"])


class BannedFilter(admin.SimpleListFilter):
    title = _("ban")
    parameter_name = "banned"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("Banned now"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(banned_until__gt=timezone.now()) if self.value() else queryset


@admin.register(Player, site=site)
class PlayerAdmin(VerbAdmin):
    list_display = ("shown", "id", "kind", "online", "ban", "is_staff", "created_at")
    list_filter = ("kind", BannedFilter, "online", "is_staff", "created_at")
    list_select_related = ("ban_reason",)
    ordering = ("-pk",)
    search_fields = ("username",)
    search_help_text = _("A player's name or id, or a guest's number.")
    fields = ("shown", "kind", "online", "ban", "is_staff", "created_at", "related")
    decided = ("kind", "name", "password", "banned_until", "ban_reason_id", "is_staff")
    verbs = (
        Verb(
            "ban",
            _("Ban"),
            "players.ban_player",
            lambda player: player.kind not in (Player.Kind.BOT, Player.Kind.DELETED),
            ban_player,
            BanForm,
        ),
        Verb(
            "lift-ban",
            _("Lift the ban"),
            "players.ban_player",
            lambda player: player.is_banned(timezone.now()),
            lambda player, said, now: actions.lift_ban(player_id=player.pk),
        ),
        Verb(
            "rename",
            _("Rename"),
            "players.rename_player",
            lambda player: player.is_member,
            lambda player, said, now: actions.rename(
                player_id=player.pk, name=said["name"], now=now
            ),
            RenameForm,
        ),
        Verb(
            "reset-password",
            _("Reset the password"),
            "players.reset_password",
            lambda player: player.is_member,
            lambda player, said, now: actions.set_password(
                player_id=player.pk, password_hash=said["password"]
            ),
            ResetPasswordForm,
        ),
        Verb(
            "appoint",
            _("Make a moderator"),
            ADMINISTRATOR,
            lambda player: player.is_member and not player.is_staff,
            lambda player, said, now: set_moderator(player=player, moderator=True),
            judges=False,
        ),
        Verb(
            "dismiss",
            _("Remove from the moderators"),
            ADMINISTRATOR,
            lambda player: player.is_staff and not player.is_superuser,
            lambda player, said, now: set_moderator(player=player, moderator=False),
            judges=False,
        ),
    )

    def view_on_site(self, player: Player) -> str:
        return player.get_absolute_url()

    def may(self, request: HttpRequest, verb: Verb, subject: Player) -> bool:
        # Resetting a colleague's password would be a way to take their rights.
        outranked = (subject.is_staff or subject.is_superuser) and not request.user.is_superuser
        return super().may(request, verb, subject) and not outranked

    def parties(self, subject: Player) -> list[int]:
        return [subject.pk]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if search_term.strip():
            queryset = queryset.filter(pk__in=players_matching(search_term).values("pk"))
        return queryset, False

    @admin.display(description=_("name"))
    def shown(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("ban"))
    def ban(self, player: Player) -> str:
        return ban_text(player) or "–"

    @admin.display(description=_("see also"))
    def related(self, player: Player) -> str:
        return format_html(
            '<a href="{}?q=%23{}">{}</a> · <a href="{}?reported={}&amp;state=all">{}</a>',
            reverse("admin:games_game_changelist"),
            player.pk,
            _("Their games"),
            reverse("admin:moderation_report_changelist"),
            player.pk,
            _("Reports about them"),
        )

from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.models import LogEntry
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.forms import SignInForm
from games.models import Game
from hosting.current import host
from moderation.conflicts import log_for, reports_for
from moderation.models import Report
from moderation.wording import message_of, subject_of
from players.guests import current_player, existing_player

# The menu goes by a moderator's work. Django's would have a box for each package.
MENU = (
    (_("Moderation"), ("Report", "LogEntry")),
    (_("Players"), ("Player", "Classroom", "Rating", "PuzzleRecord")),
    (_("Games"), ("Game", "Series", "Tournament", "KeptGame", "OfflineWin")),
    (_("Site"), ("SiteSettings", "Notice", "BanReason", "BotProfile")),
)


class StaffSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages


def _reword(context: dict[str, Any]) -> None:
    """Django heads a page "Select player to view", and shows a history as it is stored."""
    if listing := context.get("cl"):
        context["title"] = capfirst(listing.opts.verbose_name_plural)
    elif "adminform" in context and context["original"] is not None:
        context["title"], context["subtitle"] = str(context["original"]), None
    for entry in context.get("action_list", ()):
        entry.change_message = message_of(entry)


class ModerationSite(admin.AdminSite):
    index_title = _("Overview")
    index_template = "admin/overview.html"
    login_form = StaffSignInForm

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | dict.fromkeys(
            ("site_header", "site_title"), host().name
        )

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        allowed = {model["object_name"]: model for app in apps for model in app["models"]}
        return [
            {"name": name, "app_label": at, "app_url": models[0]["admin_url"], "models": models}
            for at, (name, listed) in enumerate(MENU)
            if (models := [allowed[each] for each in listed if each in allowed])
        ]

    def has_permission(self, request: HttpRequest) -> bool:
        player = current_player(request)
        return player is not None and player.is_staff and not player.is_banned(timezone.now())

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # PostgreSQL raises on this character instead of finding nothing.
            if "%00" in request.get_full_path():
                raise BadRequest
            response = view(request, *args, **kwargs)
            _reword(getattr(response, "context_data", None) or {})
            return response

        return super().admin_view(checked, cacheable)

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        context: dict[str, Any] = {}
        if request.user.has_perm("games.view_game"):
            live = Game.objects.active()
            context["live_count"] = live.count()
            context["live"] = live.with_players().order_by("-turn_starts_at")[:20]
        if request.user.has_perm("moderation.view_report"):
            reports = reports_for(existing_player(request).pk)
            context["open_reports"] = reports.filter(status=Report.Status.OPEN).count()
        if request.user.has_perm("admin.view_logentry"):
            entries = self.get_log_entries(request).order_by("-pk")[:6]
            context["log"] = [(each, subject_of(each), message_of(each)) for each in entries]
        return super().index(request, context)

    def get_log_entries(self, request: HttpRequest) -> QuerySet[LogEntry]:
        """Django asks on the sign-in page too."""
        reader = current_player(request)
        entries = log_for(reader.pk) if reader else LogEntry.objects.none()
        return entries.select_related("content_type", "user")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # The site's own page limits guesses and closes other devices' sockets.
        return redirect("change_password")


site = ModerationSite()

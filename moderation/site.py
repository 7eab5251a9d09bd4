from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import SignInForm
from games.models import Game
from moderation.models import Report
from players.guests import current_player


class StaffSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages


class ModerationSite(admin.AdminSite):
    site_header = site_title = _("Mangala moderation")
    index_title = _("Overview")
    index_template = "admin/overview.html"
    login_form = StaffSignInForm

    def has_permission(self, request: HttpRequest) -> bool:
        player = current_player(request)
        return player is not None and player.is_staff and not player.is_banned(timezone.now())

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # PostgreSQL raises on this character instead of finding nothing.
            if "%00" in request.get_full_path():
                raise BadRequest
            return view(request, *args, **kwargs)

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
            context["open_reports"] = Report.objects.filter(status=Report.Status.OPEN).count()
        return super().index(request, context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # The site's own page limits guesses and closes other devices' sockets.
        return redirect("change_password")


site = ModerationSite()

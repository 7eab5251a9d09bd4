"""All that the site holds on one player, and what must be settled before they go."""

import json
from collections.abc import AsyncIterator

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts import views as accounts
from bots.analysis.keeping import kept_for_download
from classes.actions.teaching import taught_alone_by
from classes.models import Classroom, Pupil
from classes.views.teachers import teachers_view
from history.export import export_lines
from history.offline_wins import offline_wins_for_download
from history.views import lines_download
from leisure.models import Mute
from live.forms import form_page
from live.limits import spend
from live.wire import Message
from moderation.models import Report
from players.feeds import ban_state
from players.guests import existing_member, existing_player
from players.models import Player, bot_names
from puzzles.progress import puzzles_for_download
from ratings.export import ratings_for_download
from tournaments.export import tournaments_for_download
from tutorial.models import CompletedLesson

FORMAT = "mangala-player.1"


def _held_on(player: Player) -> Message:
    """All but their games. Other people appear only as they do to anyone."""
    pupil = Pupil.objects.filter(pk=player.pk).select_related("classroom").first()
    lessons = CompletedLesson.objects.filter(player=player).order_by("at", "slug")
    reports = Report.objects.filter(Q(reporter=player) | Q(reported=player)).order_by("pk")
    return {
        "format": FORMAT,
        "player": player.view(),
        "created_at": player.created_at,
        "last_signed_in_at": player.last_login,
        "pupil": pupil
        and {"name": pupil.name, "number": pupil.number, "class": pupil.classroom.name},
        "teaches": list(player.teaching.order_by("name").values_list("name", flat=True)),
        "lessons": list(lessons.values("slug", "at")),
        "tournaments": tournaments_for_download(player),
        "ratings": ratings_for_download(player),
        "kept_games": kept_for_download(player),
        "puzzles": puzzles_for_download(player.pk),
        "offline_wins": offline_wins_for_download(player.pk),
        "blocks": [each.blocked.view() for each in player.blocks.select_related("blocked")],
        "mutes": [
            each.muted.view() for each in Mute.objects.filter(player=player).select_related("muted")
        ],
        "ban": ban_state(player),
        # Whoever is reported is not told by whom, or in what words.
        "reports": [
            {"category": each.category, "status": each.status, "at": each.created_at.date()}
            | (
                {"by_them": True, "details": each.details}
                if each.reporter_id == player.pk
                else {"by_them": False}
            )
            for each in reports
            if each.reporter_id == player.pk or each.status == Report.Status.UPHELD
        ],
    }


@require_safe
def own_data(request: HttpRequest) -> HttpResponse:
    player = existing_player(request)
    spend(f"download:{player.pk}", limit=5, window_s=60)
    readable = {"ensure_ascii": False, "indent": 1}
    headers = {"Content-Disposition": 'attachment; filename="mangala-player.json"'}
    return JsonResponse(_held_on(player), json_dumps_params=readable, headers=headers)


@require_safe
@teachers_view
def pupils_data(request: HttpRequest, classroom: Classroom, pupil_id: int) -> StreamingHttpResponse:
    """One line about the child, and then a line for each game."""
    player = get_object_or_404(Player, pk=pupil_id, pupil__classroom=classroom)
    spend(f"pupil-download:{request.user.pk}", limit=60, window_s=60)
    first_line = json.dumps(_held_on(player), cls=DjangoJSONEncoder, ensure_ascii=False)
    games = export_lines(player, bot_names(), get_language() or "en")

    async def lines() -> AsyncIterator[str]:
        yield f"{first_line}\n"
        async for part in games:
            yield part

    return lines_download(request, lines(), f"pupil-{player.guest_number}.jsonl")


@form_page
def delete_account(request: HttpRequest) -> HttpResponse:
    """A teacher first hands over or deletes each class that has no other."""
    alone = taught_alone_by(existing_member(request).pk)
    if classes := list(alone.order_by("name").prefetch_related("invited")):
        return render(request, "classes/leaving.html", {"classes": classes})
    return accounts.delete_account(request)

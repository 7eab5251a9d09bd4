from collections.abc import AsyncIterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from bots.analysis.keeping import played_by
from games.actions.switches import have_played
from games.models import Game
from games.titles import TITLES
from history import pages
from history.accuracy import chart_of
from history.export import export_lines
from history.models import Result
from hosting.current import host
from leisure.models import ListedGame, Mute
from live.limits import spend
from live.refusals import Refusal, RefusedError
from players.guests import current_player, existing_player
from players.models import Block, BotProfile, Player, bot_names

LARGEST_ID = 2**63 - 1


class Filters(forms.Form):
    rules = forms.ChoiceField(
        label=_("Game"), choices=[("", _("All")), *TITLES.items()], required=False
    )
    verdict = forms.ChoiceField(
        label=_("Result"), choices=[("", _("All")), *Result.Verdict.choices], required=False
    )
    kind = forms.ChoiceField(
        label=pgettext_lazy("which kind", "Opponent"),
        choices=[("", _("All")), *Game.Kind.choices],
        required=False,
    )
    opponent = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    before = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)
    records = forms.IntegerField(min_value=1, max_value=LARGEST_ID, required=False)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return render(request, "history/nobody.html")
    return render(request, "history/player.html", {"own": True, **_games_of(request, player)})


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player.objects.exclude(kind=Player.Kind.DELETED), pk=player_id)
    viewer = current_player(request)
    context: dict[str, Any] = {"player": player, "own": viewer == player}
    if viewer and viewer != player:
        context["my_record"] = pages.record_against(viewer.pk, player.pk)
        context["blocked"] = Block.objects.filter(blocker=viewer, blocked=player).exists()
        context["muted"] = Mute.objects.filter(player=viewer, muted=player).exists()
        context["may_play"] = host().strangers or have_played(viewer.pk, player.pk)
        context["waits"] = (
            ListedGame.objects.waiting().filter(player=viewer, opponent=player).exists()
        )
    if player.is_bot:
        context["bot"] = BotProfile.objects.get(level=player.bot_level)
        return render(request, "history/bot.html", context)
    # A pupil's games are for their teacher's own pages.
    private = viewer != player and (player.is_pupil or not host().public_lists)
    context |= {"private": True} if private else _games_of(request, player)
    return render(request, "history/player.html", context)


def _games_of(request: HttpRequest, player: Player) -> dict[str, Any]:
    form = Filters(request.GET, label_suffix="")
    if not form.is_valid():
        raise RefusedError(Refusal.BAD_FILTER)
    chosen = form.cleaned_data
    # An opponent's games are few kinds, and this keeps every set of filters on an index.
    narrowed_by = ("verdict", "opponent") if chosen["opponent"] else ("verdict", "kind")
    filters = {name: chosen[name] for name in narrowed_by if chosen[name]}
    if chosen["rules"]:
        filters["rules_key"] = chosen["rules"]
    groups, older = pages.games_page(player, request.user.pk, before=chosen["before"], **filters)
    records, more_records = pages.records_page(player, before=chosen["records"])
    return {
        "player": player,
        "form": form,
        "rules": chosen["rules"],
        "filtered": bool(filters),
        "opponent": chosen["opponent"] and get_object_or_404(Player, pk=chosen["opponent"]),
        "groups": groups,
        "older": older,
        "overall": pages.record_against(player.pk, None),
        "bot_records": pages.bot_records(player),
        "records": records,
        "chart": chart_of(player.pk) if player.pk == request.user.pk else None,
        "one_device": played_by(player.pk) if player.pk == request.user.pk else None,
        "more_records": more_records,
    }


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    player = existing_player(request)
    spend(f"download:{player.pk}", limit=5, window_s=60)
    lines = export_lines(player, bot_names(), get_language() or "en")
    return lines_download(request, lines, "mangala-games.jsonl")


def lines_download(
    request: HttpRequest, lines: AsyncIterator[str], name: str
) -> StreamingHttpResponse:
    # Django would gzip each part by itself, and Chromium reads only the first of them.
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
    return StreamingHttpResponse(
        lines,
        content_type="application/jsonl; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )

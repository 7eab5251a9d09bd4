"""What the pages' scripts send. Each is safe to send again."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.clock import milliseconds
from games.views import game_or_404
from live.answers import in_json
from live.limits import spend
from live.refusals import Refusal, RefusedError
from live.wire import Message
from players.guests import acting_player, address_of
from puzzles import actions, own, progress, shipped
from puzzles.models import Sprint

REPORTS_A_MINUTE = 150


class MovesForm(forms.Form):
    moves = forms.RegexField(r"^[1-6]{1,12}\Z", required=False)


class TryForm(MovesForm):
    slipped = forms.BooleanField(required=False)
    themed = forms.BooleanField(required=False)
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])


def _report(view: Callable[..., Message]) -> Callable[..., HttpResponse]:
    """Gives the view its player's id, and answers a refusal in JSON too."""

    @require_POST
    @in_json
    @wraps(view)
    def answered(request: HttpRequest, **parts: str) -> Message:
        player_id = acting_player(request).pk
        spend(f"puzzles:{player_id}", limit=REPORTS_A_MINUTE, window_s=60)
        return view(request, player_id, timezone.now(), **parts)

    return answered


def _read(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise RefusedError(Refusal.BAD_CHOICE)
    return form.cleaned_data


@_report
def report_try(request: HttpRequest, player_id: int, now: datetime, puzzle_id: str) -> Message:
    if (puzzle := shipped.by_id().get(puzzle_id)) is None:
        raise Http404
    fields, today = _read(TryForm(request.POST)), timezone.localdate(now)
    # Whoever opened it before midnight may finish it after.
    if fields["day"] not in (today, today - timedelta(days=1)):
        fields["day"] = None
    attempt = actions.report_try(player_id=player_id, puzzle=puzzle, now=now, **fields)
    rating = progress.rating_label(progress.record_of(player_id), now)
    days = progress.streak_of(player_id, today).length if fields["day"] and attempt.solved_at else 0
    streak = ngettext("%(count)s day in a row", "%(count)s days in a row", days) % {"count": days}
    return {
        "rating": rating,
        "change": attempt.rating_change if rating and attempt.at == now else None,
        "streak": streak if days else "",
    }


def sprint_view(sprint: Sprint, now: datetime, *, whole: bool = False) -> Message:
    left = sprint.ends_at - now if sprint.is_running(now) else timedelta()
    view: Message = {
        "answered": sprint.answered,
        "solved": sprint.solved,
        "left_ms": milliseconds(left),
        "wrong_costs_ms": milliseconds(actions.WRONG_COSTS),
    }
    return (
        view | {"puzzles": [shipped.by_id()[i].view() for i in sprint.puzzles]} if whole else view
    )


@_report
def start_sprint(request: HttpRequest, player_id: int, now: datetime) -> Message:
    spend(f"sprints:{player_id}", limit=10, window_s=60)
    return sprint_view(actions.start_sprint(player_id=player_id, now=now), now, whole=True)


@_report
def answer_in_sprint(
    request: HttpRequest, player_id: int, now: datetime, puzzle_id: str
) -> Message:
    fields = _read(MovesForm(request.POST))
    sprint = actions.answer_in_sprint(player_id=player_id, puzzle_id=puzzle_id, now=now, **fields)
    return sprint_view(sprint, now)


@_report
def ask_for_mistakes(request: HttpRequest, player_id: int, now: datetime, game_id: str) -> Message:
    game, address = game_or_404(game_id), address_of(request)
    return {"puzzles": own.ask_for(game=game, player_id=player_id, address=address, now=now)}

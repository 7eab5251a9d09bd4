"""The review of a game that was entered on the analysis board. Its address holds all of it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.analysis.keeping import kept_as
from bots.analysis.lines import Line, position_from
from bots.review.access import refuse_help_along
from bots.views import explain_refusal, findings_answer, no_review
from live.answers import refusal_answer
from live.forms import form_page
from live.refusals import RefusedError


@require_safe
def review_entered(request: HttpRequest, position: str, moves: str) -> HttpResponse:
    line = Line.of(position_from(position), moves)
    board = f"{reverse('analysis')}?{line.query}"
    try:
        refuse_help_along(path=line.path, viewer_id=request.user.pk, now=timezone.now())
    except RefusedError as refusal:
        return no_review(request, refusal.code, board=board)
    kept = kept_as(request.user.pk, line).first()
    names = kept.one_device["names"] if kept and kept.one_device else (_("Blue"), _("Red"))
    data = {
        "starter": line.start.side,
        "set_up": line.start.board,
        "moves": list(moves),
        "players": [{"name": name} for name in names],
        "seat": None,
        "ending": None,
    }
    entered = {
        "board": board,
        "values": reverse("entered_values", args=[position, moves]),
        "kept": kept,
    }
    return render(request, "bots/review.html", {"entered": entered, "data": data})


@form_page
def entered_values(request: HttpRequest, position: str, moves: str) -> HttpResponse:
    """As `bots.views.review_values`."""
    now, line = timezone.now(), request.GET.get("line", "")
    try:
        entered = Line.of(position_from(position), moves)
        path = Line.of(entered.start, line).path if line else entered.path
        refuse_help_along(path=path, viewer_id=request.user.pk, now=now)
        return findings_answer(request, entered, line)
    except RefusedError as refusal:
        return refusal_answer(refusal.code, explain_refusal(refusal.code))

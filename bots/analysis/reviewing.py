"""The review of a game that was entered on the analysis board. Its address holds all of it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.analysis.keeping import kept_as
from bots.analysis.lines import Line, position_from
from bots.keeper import keeper
from bots.models import Review
from bots.review.access import refuse_help_along
from bots.review.queue import entered_text, request_review
from bots.views import explain_refusal, no_review, refusal_answer, review_view
from live.forms import form_page
from live.refusals import RefusedError
from players.guests import acting_player, address_of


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
        review = Review.objects.filter(game=None, entered=entered_text(entered), line=line).first()
        if review is None and request.method == "POST":
            asker = acting_player(request).pk
            review = request_review(
                game=entered, line=line, player_id=asker, address=address_of(request), now=now
            )
    except RefusedError as refusal:
        return refusal_answer(refusal.code, explain_refusal(refusal.code))
    return JsonResponse({"solver": keeper.view(), "review": review and review_view(review)})

"""The review's page, and what it and the home page ask for."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.keeper import keeper
from bots.models import LONGEST_LINE, Review
from bots.review.access import refuse_engine_help
from bots.review.findings import Stage, Study
from bots.review.queue import request_review
from bots.review.verdicts import turning_point, verdicts
from games.models import Game
from games.rules.protocol import IllegalMoveError, Json
from live.forms import form_page
from live.refusals import RefusedError
from players.guests import acting_player, address_of


def _explain(code: str) -> tuple[int, str]:
    explanations = {
        "not_finished": (409, _("This game can be reviewed once it is over.")),
        "nothing_to_review": (404, _("Only a Mangala game with moves has a review.")),
        "playing_live": (403, _("Reviews are closed while you are playing against a person.")),
        "position_in_play": (
            403,
            _("A game in progress stands at one of these positions. Come back later."),
        ),
        "bad_line": (400, _("Those moves can't be played.")),
        "many_reviews": (429, _("You have asked for many reviews. Try again in ten minutes.")),
        "reviews_busy": (429, _("Many reviews are waiting. Try again in a few minutes.")),
        "too_fast": (429, _("Wait a minute, then try again.")),
        "banned": (403, _("A moderator has banned you")),
    }
    return explanations.get(code, (409, _("That didn't work")))


@require_safe
def review_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_players(), pk=game_id)
    try:
        refuse_engine_help(game=game, line="", viewer_id=request.user.pk, now=timezone.now())
    except RefusedError as refusal:
        status, text = _explain(refusal.code)
        context = {"reviewed": game, "text": text}
        response = render(request, "bots/no_review.html", context, status=status)
        response["Mangala-Refusal"] = refusal.code
        return response
    data = {
        "starter": game.starter,
        "moves": game.moves,
        "players": [player.view() for player in game.players if player],
        "seat": game.seat_of(request.user.pk),
    }
    return render(request, "bots/review.html", {"game": game, "data": data})


@form_page
def review_values(request: HttpRequest, game_id: str) -> HttpResponse:
    """What has been found so far, for the game or for `line`. A POST also asks for it."""
    game, now = get_object_or_404(Game, pk=game_id), timezone.now()
    try:
        line = _legal_line(request.GET.get("line", ""))
        refuse_engine_help(game=game, line=line, viewer_id=request.user.pk, now=now)
        review = Review.objects.filter(game=game, line=line).first()
        if review is None and request.method == "POST":
            player_id = acting_player(request).pk
            review = request_review(
                game=game, line=line, player_id=player_id, address=address_of(request), now=now
            )
    except RefusedError as refusal:
        status, text = _explain(refusal.code)
        answer = {"code": refusal.code, "text": text}
        return JsonResponse(answer, status=status, headers={"Mangala-Refusal": refusal.code})
    return JsonResponse({"solver": keeper.view(), "review": review and _review_view(review)})


def _legal_line(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise RefusedError("bad_line")
    try:
        Study(line).positions()
    except IllegalMoveError:
        raise RefusedError("bad_line") from None
    return line


def _review_view(review: Review) -> Json:
    study = Study.from_stored(review.study)
    found = verdicts(study)
    point = turning_point(study, found)
    return {
        "done": study.stage == Stage.DONE,
        "verdicts": [asdict(verdict) for verdict in found],
        "turning_point": point and asdict(point),
    }


@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    return JsonResponse(keeper.view())

"""The review's page, and what it and the home page ask for."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from bots.analysis.lines import Line
from bots.keeper import keeper
from bots.models import Review
from bots.review.access import refuse_engine_help
from bots.review.accuracy import accuracies
from bots.review.findings import ReviewStage, Study
from bots.review.mistakes import mistakes
from bots.review.queue import request_review, stored_review
from bots.review.verdicts import turning_point, verdicts
from games.models import Game
from games.rules.protocol import Json
from games.views import game_or_404
from live.answers import refusal_answer
from live.forms import form_page
from live.refusals import Refusal, RefusedError
from players.guests import acting_player, address_of


def explain_refusal(code: Refusal) -> str:
    of_a_review = {
        Refusal.NOT_FINISHED: _("This game can be reviewed once it is over."),
        Refusal.PLAYING_LIVE: _("Reviews are closed while you are playing against a person."),
    }
    return str(of_a_review.get(code, code.text))


def no_review(request: HttpRequest, code: Refusal, **way_back: object) -> HttpResponse:
    context = {"text": explain_refusal(code), **way_back}
    response = render(request, "bots/no_review.html", context, status=code.status)
    response["Mangala-Refusal"] = code
    return response


@require_safe
def review_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    try:
        refuse_engine_help(game=game, line="", viewer_id=request.user.pk, now=timezone.now())
    except RefusedError as refusal:
        return no_review(request, refusal.code, reviewed=game)
    ending = {"ending": game.ending, "winner": game.winner, "reason": game.reason}
    data = {
        "starter": game.starter,
        "set_up": game.set_up and game.set_up.board,
        "moves": game.moves,
        "players": [player.view() for player in game.players if player],
        "seat": game.seat_of(request.user.pk),
        "ending": ending if game.has_result else None,
    }
    return render(request, "bots/review.html", {"game": game, "data": data})


@form_page
def review_values(request: HttpRequest, game_id: str) -> HttpResponse:
    """What has been found so far, for the game or for `line`. A POST also asks for it."""
    game, line = game_or_404(game_id), request.GET.get("line", "")
    try:
        refuse_engine_help(game=game, line=line, viewer_id=request.user.pk, now=timezone.now())
        return findings_answer(request, game, line)
    except RefusedError as refusal:
        return refusal_answer(refusal.code, explain_refusal(refusal.code))


def findings_answer(request: HttpRequest, game: Game | Line, line: str) -> JsonResponse:
    review = stored_review(game, line)
    if review is None and request.method == "POST":
        asker, address = acting_player(request).pk, address_of(request)
        review = request_review(
            game=game, line=line, player_id=asker, address=address, now=timezone.now()
        )
    return JsonResponse({"solver": keeper.view(), "review": review and review_view(review)})


def review_view(review: Review) -> Json:
    study = Study.from_stored(review.study)
    found = verdicts(study)
    point = turning_point(study, found)
    return {
        "done": study.stage == ReviewStage.DONE,
        "verdicts": [vars(verdict) for verdict in found],
        "turning_point": point and asdict(point),
        "mistakes": [asdict(mistake) for mistake in mistakes(study, found)],
        "accuracy": [each and asdict(each) for each in accuracies(study, found)],
    }


@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    return JsonResponse(keeper.view())

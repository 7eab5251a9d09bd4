"""/classes/: a teacher's classes, or a pupil's own, and the pages that explain them."""

from datetime import timedelta

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from classes import texts
from classes.actions.teaching import MOST_CLASSES
from classes.activity import is_resting, room_of
from classes.homework import for_pupil
from classes.models import Pupil
from classes.privacy import pupils_known_to
from games.models import Game
from hosting.sections import sections_of
from leisure.models import ListedGame
from live.parts import layout_for
from live.wire import Message
from players.guests import current_player
from players.models import Player
from players.typed_names import alphabetical
from tournaments.lists import tournaments_of
from tutorial.lessons import LESSONS
from tutorial.progress import lessons_of

NEW_FOR = timedelta(seconds=15)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and player.is_pupil:
        return _own_class(request, player)
    here = Q(pupils__player__online=True, pupils__signed_in_at__isnull=False)
    taught = (
        player.teaching.annotate(size=Count("pupils"), here=Count("pupils", filter=here))
        if player
        else []
    )
    classes = sorted(taught, key=alphabetical)
    context = {
        "invited": player and player.invited_to_teach.prefetch_related("teachers")[:MOST_CLASSES],
        "classes": [each for each in classes if not each.archived],
        "archived": [each for each in classes if each.archived],
    }
    return render(request, "classes/index.html", context)


def _calls_its_players(game: Game) -> bool:
    """Not one that a child chose themselves, and has walked away from."""
    is_new = timezone.now() - (game.started_at or game.created_at) < NEW_FOR
    expected = game.terms.arranged and not is_resting(game, timezone.now())
    return game.status == Game.Status.ACTIVE and not game.paused and (expected or is_new)


def _own_class(request: HttpRequest, player: Player) -> HttpResponse:
    pupil = get_object_or_404(Pupil.objects.select_related("classroom"), pk=player.pk)
    room, done = room_of(pupil.classroom_id, timezone.now()), lessons_of(player.pk)
    waiting = ListedGame.objects.waiting().filter(player=player).select_related("game", "opponent")
    game = next((each.game for each in room.activities if each.pupil == pupil), None)
    context = {
        "layout": layout_for(request, "classes/whole.html"),
        "pupil": pupil,
        "classroom": pupil.classroom,
        "homework_list": for_pupil(pupil, timezone.localdate()),
        "my_game": game,
        "go": game and _calls_its_players(game) and game.pk,
        "classmates": [each for each in room.activities if each.pupil != pupil],
        "waiting": waiting.newest_first()[:6],
        "events": tournaments_of(player, going_on=True)[:3],
        "lessons": [(each.topic, each.topic.slug in done) for each in LESSONS],
        "next_lesson": next((each.topic for each in LESSONS if each.topic.slug not in done), None),
    }
    return render(request, "classes/own.html", context)


@require_safe
def text_page(request: HttpRequest, page: str) -> HttpResponse:
    title, text = {"guide": texts.guide, "privacy": texts.privacy}[page]()
    return render(request, "site/text.html", {"title": title, "sections": sections_of(text)})


def place_in_class(request: HttpRequest, game: Game) -> Message | None:
    """For a game's page, if its visitor knows a pupil in it."""
    known = list(pupils_known_to(request.user.pk).filter(pk__in=game.player_ids))
    if not known:
        return None
    labels, player = {each.pk: each.label for each in known}, current_player(request)
    is_pupil = player is not None and player.is_pupil
    return {
        "url": reverse("classes") if is_pupil else reverse("lesson", args=[known[0].classroom_id]),
        "names": [labels.get(pk) for pk in game.player_ids],
        "in_class": True,
    }

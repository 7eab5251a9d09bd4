"""The path from the rules to the top of the ladder, with how far this visitor has come."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Game
from games.rules.mangala import MANGALA
from history.ladder import ladders_of
from history.models import Result
from players.guests import current_player
from players.models import Player
from puzzles.progress import solved_count
from tutorial import device
from tutorial.views import lesson_views

FIRST_PUZZLES = 10


@dataclass(frozen=True)
class Stage:
    """templates/tutorial/stages/ has its body. The browser counts the stages made of lessons."""

    slug: str
    icon: str
    title: str
    done: int = 0
    total: int = 0

    @property
    def template(self) -> str:
        return f"tutorial/stages/{self.slug}.html"


def _has_practised(player: Player) -> bool:
    results = Result.objects.filter(player=player, rules_key=MANGALA.key, kind=Game.Kind.BOT)
    return results.exclude(verdict=Result.Verdict.VOID).exists() or player.offline_wins.exists()


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    ladder = ladders_of(player)[MANGALA.key]
    solved = solved_count(request.user.pk)
    stages = [
        Stage("rules", "book", _("Rules")),
        Stage("practising", "bulb", _("Practice"), int(bool(player and _has_practised(player))), 1),
        Stage("strategy", "stones", _("Strategy")),
        Stage(
            "puzzles",
            "puzzle",
            pgettext("a stage of learning", "Puzzles"),
            min(solved, FIRST_PUZZLES),
            FIRST_PUZZLES,
        ),
        Stage("ladder", "cup", _("Ladder"), ladder.climbed, len(ladder.rungs)),
    ]
    context = {"stages": stages, "lessons": lesson_views(get_language()), "ladder": ladder}
    response = render(request, "tutorial/learn.html", context)
    device.switch_on(response, "welcomed")
    return response

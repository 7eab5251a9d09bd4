import random
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.views import game_or_404
from live.refusals import Refusal, RefusedError
from players.guests import current_player
from puzzles import choosing, own, progress, shipped
from puzzles.models import Sprint
from puzzles.puzzle import Puzzle
from puzzles.views.reports import sprint_view
from puzzles.words import FOR_SCRIPTS, GOALS, GRADE_NAMES, THEMES

LARGEST_SET, SHEET_PUZZLES = 32, 8


def daily_card(request: HttpRequest) -> dict[str, Any]:
    today = timezone.localdate()
    return {"puzzle": choosing.daily(today), "streak": progress.streak_of(request.user.pk, today)}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    record, tries = progress.record_of(request.user.pk), progress.attempts_of(request.user.pk)
    context = {
        "record": record,
        "rating": progress.rating_label(record, timezone.now()),
        "solved": progress.solved_count(request.user.pk),
        "missed": tries.filter(missed=True).count(),
        "daily": daily_card(request),
        "themes": [
            (each, shipped.by_rating(each.theme.key)[0])
            for each in progress.theme_scores(request.user.pk)
        ],
    }
    return render(request, "puzzles/index.html", context)


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    tries, theme = progress.attempts_of(request.user.pk), _theme_in(request)
    if "misses" not in request.GET:
        rating = progress.record_of(request.user.pk).rating
        tried = set(tries.values_list("puzzle", flat=True))
        chosen = choosing.to_match(rating, theme, tried, random.Random())
        return redirect(address_of_puzzle(chosen.id, theme=theme))
    # In a ring, so that one that is missed again waits its turn.
    missed = sorted(tries.filter(missed=True).values_list("puzzle", flat=True))
    if not missed:
        messages.success(request, _("No missed puzzles are left."))
        return redirect("puzzles")
    following = next((each for each in missed if each > request.GET["misses"]), missed[0])
    return redirect(address_of_puzzle(following, misses="1"))


def address_of_puzzle(puzzle_id: str, **choices: str) -> str:
    return reverse("puzzle", args=[puzzle_id], query={k: v for k, v in choices.items() if v})


@require_safe
def puzzle_page(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if (puzzle := shipped.by_id().get(puzzle_id)) is None:
        raise Http404
    theme, ids, onward = _theme_in(request), _set_in(request), reverse("next_puzzle")
    if puzzle_id in ids:
        place, player = ids.index(puzzle_id) + 1, current_player(request)
        onward = reverse("classes" if player and player.is_pupil else "puzzles")
        if ids[place:]:
            onward = address_of_puzzle(ids[place], set=request.GET["set"])
        title = _("Puzzle %(number)s of %(total)s") % {"number": place, "total": len(ids)}
        return _solving(request, puzzle, title, onward, themed=True, last=not ids[place:])
    if "misses" in request.GET:
        return _solving(request, puzzle, _("Your missed puzzles"), f"{onward}?misses={puzzle_id}")
    if theme:
        return _solving(request, puzzle, THEMES[theme].name, f"{onward}?theme={theme}", themed=True)
    return _solving(request, puzzle, _("Puzzle"), onward)


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    today = timezone.localdate()
    title, onward = _("Today's puzzle"), reverse("next_puzzle")
    return _solving(request, choosing.daily(today), title, onward, day=today)


def _solving(
    request: HttpRequest,
    puzzle: Puzzle,
    title: object,
    onward: str,
    *,
    themed: bool = False,
    last: bool = False,
    day: date | None = None,
) -> HttpResponse:
    context = {
        "puzzle": puzzle,
        "title": title,
        "onward": onward,
        "last": last,
        "themed": themed,
        "day": day,
        "themes": [THEMES[key].name for key in puzzle.themes if key != _theme_in(request)],
        "rating": progress.rating_label(progress.record_of(request.user.pk), timezone.now()),
        "data": {"puzzle": puzzle.view(), "words": FOR_SCRIPTS},
    }
    return render(request, "puzzles/puzzle.html", context)


@require_safe
def sprint(request: HttpRequest) -> HttpResponse:
    latest, now = Sprint.objects.filter(player=request.user.pk or 0).first(), timezone.now()
    running = sprint_view(latest, now, whole=True) if latest and latest.is_running(now) else None
    context = {
        "record": progress.record_of(request.user.pk),
        "data": {"sprint": running, "words": FOR_SCRIPTS},
    }
    return render(request, "puzzles/sprint.html", context)


@require_safe
def mistakes(request: HttpRequest, game_id: str) -> HttpResponse:
    reviewed = game_or_404(game_id)
    own.seat_with_mistakes(game=reviewed, player_id=request.user.pk, now=timezone.now())
    context = {"reviewed": reviewed, "data": {"words": FOR_SCRIPTS}}
    return render(request, "puzzles/mistakes.html", context)


@require_safe
def worksheet(request: HttpRequest) -> HttpResponse:
    """A new one is sent on to an address that names its puzzles, so it can be printed again."""
    if not (ids := _set_in(request)):
        if (grade := request.GET.get("grade", "easy")) not in choosing.GRADES:
            raise RefusedError(Refusal.BAD_FILTER)
        drawn = choosing.for_set(_theme_in(request), grade, SHEET_PUZZLES, random.Random())
        query = {"theme": _theme_in(request), "grade": grade, "set": "-".join(e.id for e in drawn)}
        return redirect(reverse("worksheet", query=query))
    rows = [
        (puzzle, GOALS[puzzle.goal], _turns(puzzle), [THEMES[key].name for key in puzzle.themes])
        for puzzle in map(shipped.by_id().__getitem__, ids)
    ]
    context = {"rows": rows, "themes": THEMES, "grades": GRADE_NAMES}
    return render(request, "puzzles/worksheet.html", context)


def _turns(puzzle: Puzzle) -> list[tuple[str, str]]:
    """The solver's pits up to each reply, and that reply's."""
    turns, own_pits = [], []
    for step in puzzle.steps:
        own_pits.append(step.right)
        if step.reply or step is puzzle.steps[-1]:
            turns.append((", ".join(own_pits), ", ".join(step.reply)))
            own_pits = []
    return turns


def _theme_in(request: HttpRequest) -> str:
    if (theme := request.GET.get("theme", "")) and theme not in THEMES:
        raise RefusedError(Refusal.BAD_FILTER)
    return theme


def _set_in(request: HttpRequest) -> list[str]:
    ids = list(dict.fromkeys(filter(None, request.GET.get("set", "").split("-"))))
    if len(ids) > LARGEST_SET or not all(each in shipped.by_id() for each in ids):
        raise RefusedError(Refusal.BAD_FILTER)
    return ids

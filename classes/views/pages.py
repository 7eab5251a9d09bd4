"""A class, for its teachers."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from classes.actions import roll, teaching
from classes.activity import room_of
from classes.forms import PairingForm, PupilForm, SettingsForm
from classes.models import Classroom, by_name
from classes.progress import Progress, progress_of
from classes.views.teachers import show, teachers_view
from games import uptime
from games.titles import TITLES
from live.forms import form_page, posted
from live.sharing import qr_code, shared_link, to_share
from live.spreadsheets import spreadsheet_of
from players.guests import existing_member
from players.models import BotLevel, Player
from players.typed_names import alphabetical
from ratings.reading import are_hidden_from
from tournaments.lists import tournaments_of
from tutorial.lessons import LESSONS


def _in_lesson(request: HttpRequest, classroom: Classroom) -> dict[str, object]:
    now, door = timezone.now(), None
    if classroom.is_open(now):
        door = to_share(
            shared_link(request, reverse("join_tournament", args=[classroom.door_code]))
        )
    return {"room": room_of(classroom.pk, now), "door": door}


@require_safe
@teachers_view
def lesson(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    pupils = Player.objects.filter(pupil__classroom=classroom)
    events = tournaments_of(existing_member(request), going_on=True, with_any_of=pupils)
    return show(
        request,
        classroom,
        "lesson",
        form=PairingForm(),
        events=events[:3],
        **_in_lesson(request, classroom),
    )


@require_safe
@teachers_view
def projector(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return show(request, classroom, "projector", **_in_lesson(request, classroom))


@require_safe
@teachers_view
def pupils(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    others = existing_member(request).teaching.filter(archived=False).exclude(pk=classroom.pk)
    return show(
        request,
        classroom,
        "pupils",
        pupils=by_name(classroom.pupils.all()),
        others=sorted(others, key=alphabetical),
    )


@form_page
@teachers_view
def pupil(request: HttpRequest, classroom: Classroom, pupil_id: int) -> HttpResponse:
    shown = get_object_or_404(classroom.pupils.select_related("player"), pk=pupil_id)
    form = PupilForm(
        posted(request), initial={"name": shown.name, "number": shown.number}, label_suffix=""
    )
    if form.is_valid():
        roll.edit_pupil(
            class_id=classroom.pk,
            by=request.user.pk or 0,
            pupil_id=pupil_id,
            now=uptime.now(),
            **form.cleaned_data,
        )
        messages.success(request, _("Saved: %(name)s") % form.cleaned_data)
        return redirect("pupils", classroom.pk)
    return show(request, classroom, "pupil", pupil=shown, form=form)


@require_safe
@teachers_view
def cards(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    only = request.GET.get("pupil")
    everyone = classroom.pupils.select_related("player")
    chosen = [each for each in everyone if only in (None, str(each.pk))]
    # After the #, a code reaches no log on its way.
    address = shared_link(request, reverse("enter_code"))
    rows = [(each, qr_code(f"{address}#{each.card_code}")) for each in by_name(chosen)]
    return show(request, classroom, "cards", rows=rows, local_only=to_share(address)["local_only"])


@require_safe
@teachers_view
def progress(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    found = progress_of(classroom.pk)
    titles = {} if are_hidden_from(request.user.pk) else _rated_titles(found)
    rows = [
        (each, each.best_bot and BotLevel(each.best_bot).label, [*map(each.ratings.get, titles)])
        for each in found
    ]
    return show(request, classroom, "progress", rows=rows, lessons=LESSONS, titles=titles)


def _rated_titles(found: list[Progress]) -> dict[str, str]:
    """A heading for each game in which a pupil has a rating."""
    played = (key for key in TITLES if any(key in each.ratings for each in found))
    return {key: _("Rating: %(game)s") % {"game": TITLES[key]} for key in played}


@require_safe
@teachers_view
def spreadsheet(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    heading = [_("School number"), pgettext("a person", "Name"), _("Lessons")]
    heading += [_("Games"), _("Wins"), _("Draws"), _("Losses"), _("Strongest bot beaten")]
    found = progress_of(classroom.pk)
    titles = _rated_titles(found)
    heading += [*(str(each.topic.title) for each in LESSONS), *titles.values()]
    rows: list[list[Any]] = [
        [
            *(each.pupil.number, each.pupil.label, each.lessons_done),
            *(each.record.played, each.record.won, each.record.drawn, each.record.lost),
            each.best_bot and str(BotLevel(each.best_bot).label),
            *map(int, each.lessons),
            *(round(each.ratings[key].rating) if key in each.ratings else "" for key in titles),
        ]
        for each in found
    ]
    return spreadsheet_of(
        [(classroom.name, [heading, *rows])], name=classroom.name.replace("/", "-")
    )


@form_page
@teachers_view
def settings(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    initial = {name: getattr(classroom, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=initial, label_suffix="")
    if form.is_valid():
        teaching.change_settings(
            class_id=classroom.pk, by=request.user.pk or 0, now=uptime.now(), **form.cleaned_data
        )
        messages.success(request, _("The settings are saved."))
        return redirect(classroom)
    return show(
        request, classroom, "settings", form=form, teachers=classroom.teachers.order_by("name")
    )

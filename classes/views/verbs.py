"""The teacher's buttons."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from classes.actions import door, homework, lesson, roll, teaching
from classes.forms import IdsField, PairingForm, TournamentForm
from classes.models import Classroom
from classes.views.teachers import teachers_view
from games import uptime
from live.refusals import Refusal, RefusedError
from live.verbs import FLAG, NUMBER, Verbs, WordsField, perform
from players.fields import member_named
from players.guests import existing_member


def _invite_teacher(*, name: str, **facts: Any) -> None:
    teaching.invite_teacher(player_id=member_named(name).pk, **facts)


_PUPIL = {"pupil_id": NUMBER}
VERBS: Verbs = {
    "door": (door.set_door, {"on": FLAG}),
    "sign-out": (roll.sign_pupil_out, _PUPIL),
    "new-card": (partial(roll.sign_pupil_out, new_card=True), _PUPIL),
    "pair": (lesson.pair_everyone, PairingForm.base_fields),
    "pause": (lesson.pause_all, {"on": FLAG}),
    "share": (lesson.confirm_boards, {"games": WordsField()}),
    "end-games": (lesson.end_games, {}),
    "move": (roll.move_pupils, {"pupil_ids": IdsField(), "to": NUMBER}),
    "release": (roll.set_released, {**_PUPIL, "on": FLAG}),
    "delete-pupil": (roll.delete_pupil, _PUPIL),
    "remove-homework": (homework.remove_homework, {"homework_id": NUMBER}),
    "add-teacher": (_invite_teacher, {"name": forms.CharField(max_length=100)}),
    "remove-teacher": (teaching.remove_teacher, {"player_id": NUMBER}),
    "archive": (teaching.set_archived, {"on": FLAG}),
    "delete": (roll.delete_class, {}),
}


@require_POST
@teachers_view
def do(request: HttpRequest, classroom: Classroom, name: str) -> HttpResponse:
    answer = perform(
        request, VERBS, name, class_id=classroom.pk, by=request.user.pk, now=uptime.now()
    )
    still_theirs = existing_member(request).teaching.filter(pk=classroom.pk)
    return answer or redirect(classroom if still_theirs.exists() else "classes")


@require_POST
def start_tournament(request: HttpRequest) -> HttpResponse:
    teacher, form = existing_member(request), TournamentForm(request.POST)
    if not form.is_valid():
        raise RefusedError(Refusal.NOTHING_CHOSEN)
    tournament = lesson.start_tournament(by=teacher.pk, now=uptime.now(), **form.cleaned_data)
    return redirect("desk", tournament.code)


@require_POST
def answer_invitation(request: HttpRequest, class_id: int) -> HttpResponse:
    member, accept = existing_member(request), "accept" in request.POST
    classroom = get_object_or_404(member.invited_to_teach, pk=class_id)
    teaching.answer_invitation(class_id=class_id, by=member.pk, accept=accept, now=uptime.now())
    return redirect(classroom if accept else "classes")

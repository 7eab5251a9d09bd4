"""A class's homework, for its teachers."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classes.actions.homework import set_homework, set_puzzles
from classes.homework import Kind, marked
from classes.models import Classroom, by_name
from classes.views.teachers import show, teachers_view
from games import uptime
from live.forms import form_page
from players.models import BotLevel
from puzzles.words import GRADE_NAMES, THEMES
from tutorial.lessons import LESSONS

USUAL_TIME, LONGEST_TIME = timedelta(days=7), timedelta(days=366)


class DueForm(forms.Form):
    due = forms.DateField(
        label=_("To be done by"),
        initial=lambda: timezone.localdate() + USUAL_TIME,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        # A browser without a date picker sends it as typed. Day first, as in Turkey and Britain.
        input_formats=["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%d-%m-%Y"],
    )

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        if not timezone.localdate() <= due <= timezone.localdate() + LONGEST_TIME:
            raise ValidationError(_("Choose a day from today to a year ahead."))
        return due


class PuzzlesForm(DueForm):
    theme = forms.ChoiceField(
        label=_("Theme"),
        required=False,
        choices=[("", _("All themes")), *((key, each.name) for key, each in THEMES.items())],
    )
    grade = forms.ChoiceField(label=_("Difficulty"), choices=list(GRADE_NAMES.items()))
    count = forms.TypedChoiceField(
        label=_("How many"), choices=[(n, n) for n in (4, 8, 16, 24)], initial=8, coerce=int
    )


class LessonsForm(DueForm):
    parts = forms.MultipleChoiceField(
        label=_("Lessons"),
        choices=[(each.topic.slug, each.topic.title) for each in LESSONS],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one first.")},
    )


class BotForm(DueForm):
    level = forms.ChoiceField(label=_("The bot"), choices=BotLevel.choices)


FORMS: dict[str, type[DueForm]] = {
    Kind.PUZZLES: PuzzlesForm,
    Kind.LESSONS: LessonsForm,
    Kind.BOT: BotForm,
}


@form_page
@teachers_view
def homework(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    sent = request.POST.get("kind", "")
    each_form = {
        kind: form(request.POST if kind == sent else None, auto_id=f"{kind}-%s", label_suffix="")
        for kind, form in FORMS.items()
    }
    if sent in each_form and each_form[sent].is_valid():
        facts = {"class_id": classroom.pk, "by": request.user.pk, "now": uptime.now()}
        _set(sent, **facts, **each_form[sent].cleaned_data)
        messages.success(request, _("It is set. Your pupils see it on their class's page."))
        return redirect("homework", classroom.pk)
    pupils = by_name(classroom.pupils.all())
    markings = marked(list(classroom.homework.order_by("-pk")), pupils)
    return show(request, classroom, "homework", forms=each_form, markings=markings, sent=sent)


def _set(kind: str, **fields: Any) -> None:
    if kind == Kind.PUZZLES:
        set_puzzles(**fields)
    else:
        parts = [fields.pop("level")] if kind == Kind.BOT else dict.fromkeys(fields.pop("parts"))
        set_homework(kind=kind, parts=list(parts), **fields)

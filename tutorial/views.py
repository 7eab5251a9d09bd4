from dataclasses import asdict
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.rules.protocol import Json
from tutorial.answers import step_view
from tutorial.lessons import RULE_LESSONS
from tutorial.strategy import STRATEGY_LESSONS
from tutorial.topics import TOPICS, Topic


def rules_context() -> dict[str, Any]:
    """For tutorial/topics.html, on its own page or in the panel over a game."""
    return {"topics": TOPICS, "taught": [lesson.topic.slug for lesson in RULE_LESSONS]}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "tutorial/rules.html", rules_context())


@cache
def lesson_views(language: str) -> list[Json]:
    """All that the browser needs to play every lesson."""
    with translation.override(language):
        rules = [(each.topic, [*map(asdict, each.steps)]) for each in RULE_LESSONS]
        strategy = [(each.topic, [*map(step_view, each.steps)]) for each in STRATEGY_LESSONS]
        return [
            *_course("rules", _("Lesson %(number)s of %(total)s"), rules),
            *_course("strategy", _("Strategy %(number)s of %(total)s"), strategy),
        ]


def _course(stage: str, label: str, lessons: list[tuple[Topic, list[Json]]]) -> list[Json]:
    return [
        {
            "slug": topic.slug,
            "stage": stage,
            "number": number,
            "label": label % {"number": number, "total": len(lessons)},
            "title": str(topic.title),
            "text": str(topic.text),
            "steps": steps,
        }
        for number, (topic, steps) in enumerate(lessons, start=1)
    ]

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tutorial import device
from tutorial.lessons import LESSONS
from tutorial.topics import TOPICS


def rules_context() -> dict[str, Any]:
    """For tutorial/topics.html, on its own page or in the panel over a game."""
    return {"topics": TOPICS, "taught": [lesson.topic.slug for lesson in LESSONS]}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "tutorial/rules.html", rules_context())


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    lessons = [
        {
            "slug": lesson.topic.slug,
            "title": lesson.topic.title,
            "text": lesson.topic.text,
            "steps": [asdict(step) for step in lesson.steps],
        }
        for lesson in LESSONS
    ]
    response = render(request, "tutorial/learn.html", {"lessons": lessons})
    device.switch_on(response, "welcomed")
    return response

"""What every page of a class's teachers shares."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from classes.models import Classroom
from live.parts import layout_for
from players.guests import existing_member, refuse_if_banned

View = Callable[..., HttpResponseBase]


def teachers_view(view: View) -> View:
    """Gives the view the class in place of its id. To anyone else, it isn't there."""

    @wraps(view)
    def checked(request: HttpRequest, class_id: int, **parts: object) -> HttpResponseBase:
        classroom = get_object_or_404(existing_member(request).teaching, pk=class_id)
        refuse_if_banned(request)
        return view(request, classroom, **parts)

    return checked


def show(request: HttpRequest, classroom: Classroom, name: str, /, **context: Any) -> HttpResponse:
    context |= {
        "layout": layout_for(request, "classes/whole.html"),
        "classroom": classroom,
        "tab": name,
        "verb_url": lambda verb: reverse("teach", args=[classroom.pk, verb]),
    }
    response = render(request, f"classes/{name}.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response

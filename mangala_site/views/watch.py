"""The games that anyone may watch."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.actions.switches import require_lists_on
from games.feeds import listing


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    require_lists_on()
    return render(request, "pages/watch.html", {"listing": listing()})

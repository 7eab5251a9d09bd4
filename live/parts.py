"""Pages that keep themselves up to date, by static/js/site/live_part.js."""

from django.http import HttpRequest


def is_from_script(request: HttpRequest) -> bool:
    return "Mangala-Part" in request.headers


def can_wait(request: HttpRequest) -> bool:
    """A redraw that a whole room asks for, and that nobody has pressed anything for."""
    return request.headers.get("Mangala-Part") == "patient"


def layout_for(request: HttpRequest, whole: str) -> str:
    """The template to extend: a script asks for the page's `live` block alone."""
    return "part.html" if is_from_script(request) else whole

"""What every page with a form needs."""

from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """Not `request.POST or None`, which would leave a form that was sent empty without errors."""
    return request.POST if request.method == "POST" else None

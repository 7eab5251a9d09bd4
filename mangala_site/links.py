"""Addresses as they arrive from a message, or from someone who copied them off a wall."""

import re

from django.http import HttpRequest
from django.urls import is_valid_path


def meant_address(request: HttpRequest) -> str | None:
    """The page that an unknown address is, but for capitals and what was written after it."""
    lowered = re.sub("[İı]", "i", request.path).lower()
    stem = re.split(r"[^\w/.-]", lowered, maxsplit=1)[0].rstrip("/._-")
    if request.method not in ("GET", "HEAD") or stem.startswith("/api/"):
        return None
    meant, query = f"{stem}/", request.META.get("QUERY_STRING")
    if meant == request.path or not is_valid_path(meant):
        return None
    return f"{meant}?{query}" if query else meant

"""Django's handler of HTTP, which answers headers that it cannot read with a 400 and not a 500."""

from typing import Any

from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponseBadRequest
from django.http.multipartparser import MultiPartParserError

_UNREADABLE = (ValueError, LookupError, TypeError)


class _Request(ASGIRequest):
    def parse_file_upload(self, META: Any, post_data: Any) -> Any:
        try:
            return super().parse_file_upload(META, post_data)
        except _UNREADABLE as error:
            raise MultiPartParserError("A part's headers can't be read") from error


class Pages(ASGIHandler):
    request_class = _Request

    def create_request(self, scope: Any, body_file: Any) -> Any:
        try:
            request, refusal = super().create_request(scope, body_file)
            if request is not None:
                # Django takes any of Python's codecs for a charset, even "hex".
                b"\xff".decode(request.encoding or "utf-8", "replace")
                request.accepts("text/html")
        except _UNREADABLE:
            text = "The Content-Type or Accept header can't be read.\n"
            return None, HttpResponseBadRequest(text, content_type="text/plain")
        return request, refusal

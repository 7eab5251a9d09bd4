"""Django's handler of HTTP. It queues crowds, and answers headers it cannot read with a 400."""

import asyncio
import re
from contextlib import AbstractAsyncContextManager
from typing import Any

from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.http.multipartparser import MultiPartParserError

from live.parts import can_wait
from live.spare_time import SpareTime

_UNREADABLE = (ValueError, LookupError, TypeError)
_GAME_PAGE = re.compile(r"/game/\w+/")
_TRAINING = re.compile(r"/puzzles/|/analysis/|/game/\w+/(review|puzzles)/")


class _Request(ASGIRequest):
    def parse_file_upload(self, META: Any, post_data: Any) -> Any:
        try:
            return super().parse_file_upload(META, post_data)
        except _UNREADABLE as error:
            raise MultiPartParserError("A part's headers can't be read") from error


class Pages(ASGIHandler):
    request_class = _Request

    def __init__(self) -> None:
        super().__init__()
        self._redraws, self._joining = asyncio.Semaphore(1), asyncio.Semaphore(2)
        # When a round starts, its pages would crowd out the sockets that they open.
        self._boards = SpareTime(rests=False)
        self._training = SpareTime()
        # A class's tablets come back together. A delivery may wait for the reviews' process.
        self._keeping, self._deliveries = asyncio.Semaphore(1), asyncio.Semaphore(1)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """With a thread for each of a whole hall, whoever holds the write lock would crawl."""
        queue: AbstractAsyncContextManager[None]
        if can_wait(request):
            queue = self._redraws
        elif request.path.startswith("/join/"):
            queue = self._joining
        elif _GAME_PAGE.fullmatch(request.path):
            queue = self._boards
        elif _TRAINING.match(request.path):
            queue = self._training
        elif request.path in ("/offline/files/", "/offline/standing/"):
            queue = self._keeping
        elif request.path == "/offline/progress/":
            queue = self._deliveries
        else:
            return await super().get_response_async(request)
        async with queue:
            return await super().get_response_async(request)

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

"""Django's handler of HTTP. It queues crowds, and answers headers it cannot read with a 400."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.http.multipartparser import MultiPartParserError

from live.database import let_go
from live.parts import can_wait
from live.spare_time import SpareTime

_UNREADABLE = (ValueError, LookupError, TypeError)
# The places of all the queues together.
_QUEUED_AT_ONCE = 7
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
        self._training, self._polls = SpareTime(), asyncio.Semaphore(1)
        # A class's tablets come back together. A delivery may wait for the reviews' process.
        self._keeping, self._deliveries = asyncio.Semaphore(1), asyncio.Semaphore(1)
        # A new thread would open SQLite and read its schema afresh, for a sixth of a page's cost.
        threads = ThreadPoolExecutor(_QUEUED_AT_ONCE, "queued pages")
        self._in_kept_thread = sync_to_async(self._answer, thread_sensitive=False, executor=threads)

    def load_middleware(self, is_async: bool = False) -> None:
        """No view is asynchronous, and each middleware would change threads twice."""
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """With a thread for each of a whole hall, whoever holds the write lock would crawl."""
        if not (queues := self._queues_for(request)):
            return await sync_to_async(self.get_response)(request)
        async with AsyncExitStack() as turns:
            for queue in queues:
                await turns.enter_async_context(queue)
            return await self._in_kept_thread(request)

    def _queues_for(self, request: HttpRequest) -> list[AbstractAsyncContextManager[None]]:
        path = request.path
        if can_wait(request):
            return [self._redraws]
        if path.startswith("/join/"):
            return [self._joining]
        if _GAME_PAGE.fullmatch(path):
            return [self._boards]
        if _TRAINING.match(path):
            # Only one poll at a time stands in line, so that a press never waits for a class's.
            is_poll = request.method == "GET" and path.endswith("/values/")
            return [self._polls, self._training] if is_poll else [self._training]
        if path in ("/offline/files/", "/offline/standing/"):
            return [self._keeping]
        return [self._deliveries] if path == "/offline/progress/" else []

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            let_go()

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

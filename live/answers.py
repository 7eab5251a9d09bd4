"""What views answer to a page's script."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.http import JsonResponse

from live.refusals import Refusal, RefusedError
from live.wire import Message

P = ParamSpec("P")


def refusal_answer(code: Refusal, text: str) -> JsonResponse:
    answer = {"code": code, "text": text}
    return JsonResponse(answer, status=code.status, headers={"Mangala-Refusal": code})


def in_json(view: Callable[P, Message]) -> Callable[P, JsonResponse]:
    """Sends what the view returns, and also a refusal, which would otherwise be a page."""

    @wraps(view)
    def answered(*args: P.args, **kwargs: P.kwargs) -> JsonResponse:
        try:
            return JsonResponse(view(*args, **kwargs))
        except RefusedError as refusal:
            return refusal_answer(refusal.code, refusal.code.text)

    return answered

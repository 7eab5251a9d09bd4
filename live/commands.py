"""What clients may ask of a socket, and the shape of their messages."""

import inspect
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from live.refusals import RefusedError
from live.wire import Message

MAX_MESSAGE_BYTES = 1024

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def command(handler: Handler) -> Handler:
    """Offers a method to clients. Its keyword arguments, by type, are the message's fields."""
    parameters = inspect.signature(handler).parameters.values()
    handler.fields = {  # type: ignore[attr-defined]
        parameter.name: parameter.annotation
        for parameter in parameters
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    return handler


@dataclass(frozen=True)
class Command:
    handler: Callable[..., Awaitable[None]]
    fields: dict[str, type]


@cache
def commands_of(consumer: type) -> dict[str, Command]:
    return {
        name: Command(handler, handler.fields)
        for name, handler in inspect.getmembers(consumer, inspect.iscoroutinefunction)
        if hasattr(handler, "fields")
    }


def parse(text: str | None) -> Message:
    if text is None:
        raise RefusedError("malformed")
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise RefusedError("too_large")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise RefusedError("malformed") from None
    if (
        not isinstance(message, dict)
        or not isinstance(message.get("type"), str)
        or type(message.get("ref", 0)) is not int
    ):
        raise RefusedError("malformed")
    return message

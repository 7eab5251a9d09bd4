"""What clients may ask of a socket, and the shape of their messages."""

import inspect
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar, get_args

from live.refusals import Refusal, RefusedError
from live.wire import Message

MAX_MESSAGE_BYTES = 1024

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


@dataclass(frozen=True)
class Command:
    handler: Callable[..., Awaitable[None]]
    fields: dict[str, type]
    optional: dict[str, type] = field(default_factory=dict)

    def arguments_in(self, message: Message) -> Message:
        given = self.fields | {name: t for name, t in self.optional.items() if name in message}
        if any(type(message.get(name)) is not kind for name, kind in given.items()):
            raise RefusedError(Refusal.MALFORMED)
        return {name: message[name] for name in given}


class Commands(dict[str, Command]):
    def add(self, handler: Handler) -> Handler:
        """It gets the socket. Its keyword arguments, by type, are the message's fields."""
        parameters = inspect.signature(handler).parameters.values()
        named = [p for p in parameters if p.kind is p.KEYWORD_ONLY]
        fields = {p.name: p.annotation for p in named if p.default is p.empty}
        optional = {p.name: get_args(p.annotation)[0] for p in named if p.default is None}
        self[handler.__name__] = Command(handler, fields, optional)
        return handler

    @classmethod
    def of(cls, *tables: "Commands") -> "Commands":
        joined = cls(pair for table in tables for pair in table.items())
        assert len(joined) == sum(map(len, tables)), "two commands have one name"
        return joined


def parse(text: str | None) -> Message:
    if text is None:
        raise RefusedError(Refusal.MALFORMED)
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise RefusedError(Refusal.TOO_LARGE)
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise RefusedError(Refusal.MALFORMED) from None
    if (
        not isinstance(message, dict)
        or not isinstance(message.get("type"), str)
        or type(message.get("ref", 0)) is not int
    ):
        raise RefusedError(Refusal.MALFORMED)
    return message

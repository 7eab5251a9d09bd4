"""The base of the commands that answer one JSON object a line."""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from typing import IO, Any, cast

from django.core.management.base import BaseCommand

from games.rules.mangala import HOLES, START, STONES, STORES, Position, empty_row
from games.rules.protocol import Json, Seat


class BadLineError(ValueError):
    pass


class LineCommand(BaseCommand):
    requires_system_checks = []
    max_line_bytes = 64 * 1024

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        """Raises BadLineError for a request that has no answer."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            for line in _lines(sys.stdin.buffer, self.max_line_bytes):
                try:
                    reply = self.answer(_parse(line, self.max_line_bytes), options)
                except BadLineError as error:
                    reply = {"error": str(error)}
                self.stdout.write(json.dumps(reply))
                self.stdout.flush()
        except BrokenPipeError:
            # The reader has all it wants. Python would fail again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            sys.exit(130)


def _lines(stream: IO[bytes], most_bytes: int) -> Iterator[bytes]:
    """All but blank ones, cut just past the limit so that an endless one costs no memory."""
    while line := stream.readline(most_bytes + 1):
        if line.removeprefix(codecs.BOM_UTF8).strip() or len(line) > most_bytes:
            yield line
        while len(line) > most_bytes and not line.endswith(b"\n"):
            line = stream.readline(most_bytes + 1)


def _parse(line: bytes, most_bytes: int) -> Json:
    if len(line) > most_bytes:
        raise BadLineError(f"the line is longer than {most_bytes} bytes")
    if b"\0" in line:
        raise BadLineError("the line is not UTF-8; it may be UTF-16")
    try:
        request = json.loads(line.removeprefix(codecs.BOM_UTF8).decode(), parse_float=_number)
    except UnicodeDecodeError:
        raise BadLineError("the line is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise BadLineError(
            f"the line is not valid JSON at character {error.pos + 1}; write one object a line"
        ) from None
    except (ValueError, RecursionError):
        raise BadLineError("the line is not valid JSON") from None
    if not isinstance(request, dict):
        raise BadLineError("the line must be a JSON object")
    return request


def _number(text: str) -> float:
    """JSON has one kind of number, and many programs write a whole one as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def read_position(request: Json) -> Position:
    """The position in `board` and `side`, which default to the start."""
    board, side = request.get("board", list(START)), request.get("side", 0)
    if not (
        isinstance(board, list)
        and len(board) == HOLES
        and all(type(stones) is int and stones >= 0 for stones in board)
    ):
        raise BadLineError(f"board must be a list of {HOLES} whole numbers, none below 0")
    if sum(board) != STONES:
        raise BadLineError(f"board must hold {STONES} stones")
    over = sum(board[store] for store in STORES) == STONES
    if not (type(side) is int and side in (0, 1)) and not (over and side is None):
        raise BadLineError("side must be 0 or 1")
    if over:
        return Position(tuple(board), None)
    if empty_row(board) is not None:
        raise BadLineError("board is impossible: an empty row would have taken the other's stones")
    return Position(tuple(board), cast(Seat, side))

"""One action as bytes, and where those bytes lie in an LXMF message."""

import math
import re
from dataclasses import dataclass
from typing import Any

import msgpack

PROTOCOL = "lrgp.v1"
PROTOCOL_FIELD, ENVELOPE_FIELD = 0xFB, 0xFD
MOST_BYTES = 200
NONCE_BYTES = 8
# Of a whole message. Clients may add fields of their own, such as an icon.
MOST_MESSAGE_BYTES = 8192
_ADDRESS_BYTES, _SIGNATURE_BYTES = 16, 64

_APP = re.compile(r"[a-z][a-z0-9_.-]*\.([1-9][0-9]*)")
_COMMAND = re.compile("[a-z][a-z0-9_]*")
_SESSION = re.compile("[0-9a-f]{16}")

Payload = dict[str, Any]


class MalformedError(ValueError):
    """Not an LRGP message. It gets no answer."""


@dataclass(frozen=True)
class Envelope:
    app: str
    command: str
    session: str
    payload: Payload
    nonce: bytes

    def as_map(self) -> dict[str, Any]:
        return {
            "a": self.app,
            "c": self.command,
            "s": self.session,
            "p": self.payload,
            "n": self.nonce,
        }


@dataclass(frozen=True)
class Letter:
    """What an LXMF message says of itself. Nothing here has been verified."""

    recipient: str
    sender: str
    written_s: float
    envelope: Envelope


def encode(envelope: Envelope) -> bytes:
    packed: bytes = msgpack.packb(envelope.as_map())
    if len(packed) > MOST_BYTES:
        raise MalformedError("too large")
    return packed


def decode(packed: bytes) -> Envelope:
    if len(packed) > MOST_BYTES:
        raise MalformedError("too large")
    try:
        found = msgpack.unpackb(packed, object_pairs_hook=_without_repeats, max_array_len=0)
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        raise MalformedError("not msgpack") from error
    shape: dict[str, type] = {"a": str, "c": str, "s": str, "p": dict, "n": bytes}
    if not has_shape(found, shape):
        raise MalformedError("wrong keys or types")
    app = _APP.fullmatch(found["a"])
    if not (
        app
        and int(app[1]) < 2**32
        and _COMMAND.fullmatch(found["c"])
        and _SESSION.fullmatch(found["s"])
        and len(found["n"]) == NONCE_BYTES
    ):
        raise MalformedError("a bad value")
    if any(isinstance(value, dict | list) for value in found["p"].values()):
        raise MalformedError("nested")
    return Envelope(found["a"], found["c"], found["s"], found["p"], found["n"])


def has_shape(found: object, shape: dict[str, type]) -> bool:
    """Exactly these keys and types: to Python, True and 1.0 both equal 1."""
    return isinstance(found, dict) and {key: type(value) for key, value in found.items()} == shape


def read_letter(message: bytes) -> Letter:
    """Reads the packed message itself: unpacking it would hide a repeated key and the true size."""
    if len(message) > MOST_MESSAGE_BYTES:
        raise MalformedError("too large")
    try:
        written_s, fields = _split(message[2 * _ADDRESS_BYTES + _SIGNATURE_BYTES :])
        protocol = msgpack.unpackb(fields[PROTOCOL_FIELD], max_array_len=0, max_map_len=0)
        packed = fields[ENVELOPE_FIELD]
    except (ValueError, KeyError, OverflowError, msgpack.UnpackException) as error:
        raise MalformedError("not an LRGP message") from error
    if protocol != PROTOCOL or type(written_s) not in (int, float) or not math.isfinite(written_s):
        raise MalformedError("not an LRGP message")
    recipient, sender = message[:_ADDRESS_BYTES], message[_ADDRESS_BYTES : 2 * _ADDRESS_BYTES]
    return Letter(recipient.hex(), sender.hex(), float(written_s), decode(packed))


def _split(body: bytes) -> tuple[Any, dict[int, bytes]]:
    """The time, and our two fields still packed. The title and the text come between."""
    reader = msgpack.Unpacker(max_buffer_size=MOST_MESSAGE_BYTES, max_array_len=0, max_map_len=0)
    reader.feed(body)
    if reader.read_array_header() < 4:
        raise MalformedError("no fields")
    written_s = reader.unpack()
    reader.skip()
    reader.skip()
    fields = {}
    for _ in range(reader.read_map_header()):
        key, start = reader.unpack(), reader.tell()
        reader.skip()
        if type(key) is int and key in (PROTOCOL_FIELD, ENVELOPE_FIELD):
            if key in fields:
                raise MalformedError("a repeated field")
            fields[key] = body[start : reader.tell()]
    return written_s, fields


def _without_repeats(pairs: Any) -> dict[str, Any]:
    listed = list(pairs)
    if any(type(key) is not str for key, _ in listed) or len(dict(listed)) != len(listed):
        raise MalformedError("a repeated key, or one that is not text")
    return dict(listed)

"""How values look on a socket."""

import json
from datetime import datetime
from typing import Any

Message = dict[str, Any]


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def encode(message: Message) -> str:
    return _ENCODER.encode(message)


def epoch_ms(moment: datetime | None) -> int | None:
    return None if moment is None else round(moment.timestamp() * 1000)

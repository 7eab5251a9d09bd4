"""Reads what a site sends. Every text is made safe to print here, so no other code has to."""

import json
import unicodedata
from typing import Any

Message = dict[str, Any]


def printable(text: str) -> str:
    """Without escape sequences' first character, line breaks, or marks that reorder text."""
    return "".join(
        " " if each.isspace() else each
        for each in text
        if each.isspace() or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )


def decode(text: str | bytes) -> Message:
    """Raises ValueError for anything but a JSON object."""
    try:
        message = _cleaned(json.loads(text))
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(message, dict):
        raise ValueError("not an object")
    return message


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() else printable(value)
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    if isinstance(value, dict):
        return {key: _cleaned(each) for key, each in value.items()}
    return value

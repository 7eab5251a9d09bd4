"""The rules of every game on the site, by the key that games store."""

from typing import Any

from games.rules.mangala import MANGALA
from games.rules.protocol import Rules

RULES: dict[str, Rules[Any]] = {MANGALA.key: MANGALA}

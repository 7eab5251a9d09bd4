"""The rules of every game on the site, by the key that games store."""

from typing import Any

from games.rules.chess.rules import CHESS
from games.rules.lines import FOUR_IN_A_ROW, TIC_TAC_TOE
from games.rules.mangala import MANGALA
from games.rules.protocol import Rules

_ALL: tuple[Rules[Any], ...] = (MANGALA, TIC_TAC_TOE, FOUR_IN_A_ROW, CHESS)
RULES: dict[str, Rules[Any]] = {rules.key: rules for rules in _ALL}

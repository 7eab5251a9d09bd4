"""The games that cross the mesh, as LRGP clients judge them."""

from collections.abc import Hashable
from datetime import timedelta
from typing import Any

from games.rules.chess.rules import Chess, Position
from games.rules.lines import FOUR_IN_A_ROW, TIC_TAC_TOE
from games.rules.protocol import Rules

GRACE = timedelta(hours=1)


class MeshChess(Chess):
    """It replays every move as `Chess` does, and so shares its key."""

    def repeatable(self, position: Position) -> tuple[Hashable, ...]:
        # To lrgp-rs the position after a double step is unique, even with no en passant capture.
        return position.seen[1:] if position.seen_from_double_step else position.seen


_ALL: tuple[Rules[Any], ...] = (TIC_TAC_TOE, FOUR_IN_A_ROW, MeshChess())
MESH_RULES: dict[str, Rules[Any]] = {rules.key: rules for rules in _ALL}


def lifetime(rules_key: str, *, begun: bool) -> timedelta:
    """How long a mesh game lasts after its last action."""
    return timedelta(days=7 if begun and rules_key != TIC_TAC_TOE.key else 1) + GRACE

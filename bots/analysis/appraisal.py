"""What is known so far about each move from a position."""

from dataclasses import dataclass, field


@dataclass
class Appraisal:
    """A gain is what the mover will still win on the other, in stones. Pits count from 1."""

    key: str
    gains: dict[int, int] = field(default_factory=dict)
    exact: set[int] = field(default_factory=set)
    # Proved to be a best move, which can be known while other pits are still estimates.
    best: int | None = None
    line: str = ""
    # So many of the line's first moves are proved best.
    proved: int = 0
    spent_s: float = 0
    done: bool = False

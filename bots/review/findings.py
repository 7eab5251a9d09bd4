"""What is known about each position of a game, and how far the work has come."""

from dataclasses import asdict, dataclass, field
from enum import IntEnum
from typing import Self

from games.positions import with_mover
from games.rules.mangala import MANGALA, Position
from games.rules.position_text import read_position
from games.rules.protocol import Json, Seat

FORMAT = 1


class ReviewStage(IntEnum):
    """In order. Every waiting review gets its first look before any gets a deeper one."""

    FIRST_LOOK = 0
    VALUES = 1
    RESULTS = 2
    DONE = 3


@dataclass
class Finding:
    """For the side to move. A value is the final store difference, and pits count from 1."""

    # Proved with the value: 1, 0 or -1 for a win, a draw or a loss, and a pit that keeps it.
    value: int | None = None
    result: int | None = None
    pit: int | None = None
    # Pairs of a pit and its estimated value, for as long as `value` is unknown.
    estimates: list[tuple[int, int]] = field(default_factory=list)


@dataclass
class Study:
    moves: str
    # The positions to judge are those after this many moves or more.
    first_ply: int = 0
    # From the end backwards.
    findings: list[Finding] = field(default_factory=list)
    stage: ReviewStage = ReviewStage.FIRST_LOOK
    deep_s: float = 0
    # The first position as text, if it is not the usual one.
    set_up: str | None = None

    def positions(self, starter: Seat = 0) -> list[Position]:
        """From the end backwards, like the findings."""
        first = read_position(self.set_up) if self.set_up else MANGALA.start(0)
        positions = [with_mover(first, starter)]
        for move in self.moves:
            positions.append(MANGALA.play(positions[-1], move).position)
        return positions[self.first_ply :][::-1]

    def stored(self) -> Json:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_stored(cls, stored: Json) -> Self:
        findings = [Finding(**finding) for finding in stored["findings"]]
        stage = ReviewStage(stored["stage"])
        deep_s, set_up = stored["deep_s"], stored.get("set_up")
        return cls(stored["moves"], stored["first_ply"], findings, stage, deep_s, set_up)


def sign(value: int) -> int:
    return (value > 0) - (value < 0)

"""What has happened in an event, without names."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

MOST_PLAYERS = 2048
MOST_IN_ROUND_ROBIN = 100


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"


class Result(StrEnum):
    A_WINS = "1-0"
    DRAW = "1/2"
    B_WINS = "0-1"
    A_BY_FORFEIT = "+-"
    B_BY_FORFEIT = "-+"
    NOBODY = "--"

    @property
    def played(self) -> bool:
        return self in (Result.A_WINS, Result.DRAW, Result.B_WINS)

    @property
    def points(self) -> tuple[float, float]:
        return (0.5, 0.5) if self is Result.DRAW else (self[0] in "1+", self[-1] in "1+")

    @classmethod
    def of(cls, winner: int | None, *, forfeit: bool = False) -> "Result":
        if winner is None:
            return cls.NOBODY if forfeit else cls.DRAW
        return ((cls.A_WINS, cls.B_WINS), (cls.A_BY_FORFEIT, cls.B_BY_FORFEIT))[forfeit][winner]

    @classmethod
    def of_score(cls, score: Sequence[float]) -> "Result":
        return cls.of(None if score[0] == score[1] else int(score[1] > score[0]))


@dataclass(frozen=True, slots=True)
class Pair:
    """`a` starts. Without `b` it is a bye: a point from the pairing, or less by request."""

    a: int
    b: int | None = None
    result: Result | None = None
    bye: float = 0
    set_difference: float = 0
    """In `a`'s favour."""
    place: int = 0
    """In a knockout's round, from the top of the bracket. Third place is the last round's 1."""

    @property
    def players(self) -> tuple[int, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)

    @property
    def played(self) -> bool:
        return self.result is not None and self.result.played

    def points_of(self, player: int) -> float:
        if self.b is None:
            return self.bye
        return float(self.result.points[player != self.a]) if self.result else 0

    def opponent_of(self, player: int) -> int | None:
        return self.b if player == self.a else self.a

    @property
    def winner(self) -> int | None:
        return next((each for each in self.players if self.points_of(each) == 1), None)


Round = tuple[Pair, ...]


@dataclass(frozen=True)
class Event:
    """Whoever is missing from a round was absent."""

    system: System
    players: int
    rounds: tuple[Round, ...]

    @property
    def numbers(self) -> range:
        return range(1, self.players + 1)

    def points(self) -> dict[int, float]:
        points = dict.fromkeys(self.numbers, 0.0)
        for pairs in self.rounds:
            for pair in pairs:
                for player in pair.players:
                    points[player] += pair.points_of(player)
        return points

    def meetings(self) -> set[frozenset[int]]:
        """A forfeit is no meeting."""
        return {frozenset(pair.players) for pairs in self.rounds for pair in pairs if pair.played}

    def had_byes(self) -> set[int]:
        return {pair.a for pairs in self.rounds for pair in pairs if pair.bye == 1}


def pair_around(a: int, b: int, absent: frozenset[int], place: int = 0) -> Pair:
    """For a schedule that is fixed: whoever is absent has forfeited already."""
    here = [seat for seat, player in enumerate((a, b)) if player not in absent]
    result = None if len(here) == 2 else Result.of(here[0] if here else None, forfeit=True)
    return Pair(a, b, result, place=place)

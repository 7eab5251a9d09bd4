"""A match's score, from the results of its sets."""

from dataclasses import dataclass

from games.rules.protocol import SEATS, Seat, other


@dataclass(frozen=True)
class SetResult:
    winner: Seat | None
    annulled: bool = False


@dataclass(frozen=True)
class MatchScore:
    """An annulled set scores nothing, and is not played again."""

    sets: int
    results: tuple[SetResult, ...]

    @property
    def sets_left(self) -> int:
        return self.sets - len(self.results)

    def points(self, seat: Seat) -> float:
        winners = [result.winner for result in self.results if not result.annulled]
        return winners.count(seat) + winners.count(None) / 2

    def lead(self, seat: Seat) -> float:
        return self.points(seat) - self.points(other(seat))

    @property
    def leader(self) -> Seat | None:
        return next((seat for seat in SEATS if self.lead(seat) > 0), None)

    @property
    def decided(self) -> bool:
        return self.sets_left == 0 or abs(self.lead(0)) > self.sets_left

    def has_match_point(self, seat: Seat) -> bool:
        """Whether winning the next set would win this seat the match."""
        then = MatchScore(self.sets, (*self.results, SetResult(seat)))
        return not self.decided and then.decided and then.leader == seat


def points_text(points: float) -> str:
    whole = int(points)
    return str(whole) if points == whole else f"{whole or ''}½"

"""The next round, by any of the three systems."""

from dataclasses import dataclass

from tournaments.systems import fide, knockout, swiss
from tournaments.systems.records import Event, Pair, Round, System, pair_around


@dataclass(frozen=True)
class Draw:
    """All that decides a round."""

    event: Event
    total_rounds: int
    absent: frozenset[int] = frozenset()
    third_place: bool = False
    top_seed_starts: bool = True

    @property
    def present(self) -> list[int]:
        return [player for player in self.event.numbers if player not in self.absent]


def cycle_length(players: int) -> int:
    """The rounds of a single round robin."""
    return players - 1 + players % 2


def next_round(draw: Draw, *, dutch: bool = True) -> Round:
    """Empty when the event is over. Without `dutch`, a Swiss round is paired the quicker way."""
    event = draw.event
    if len(event.rounds) >= draw.total_rounds:
        return ()
    if event.system is System.KNOCKOUT:
        return knockout.next_round(event, draw.absent, third_place=draw.third_place)
    if event.system is System.ROUND_ROBIN:
        return _berger_round(draw)
    by_the_rules = (
        dutch
        and len(draw.present) > 1
        and fide.dutch_round(
            event,
            total_rounds=draw.total_rounds,
            absent=draw.absent,
            top_seed_starts=draw.top_seed_starts,
        )
    )
    return by_the_rules or swiss.least_bad_round(event, draw.present)


def _berger_round(draw: Draw) -> Round:
    players = draw.event.players
    cycle, index = divmod(len(draw.event.rounds), cycle_length(players))
    table = [pair[::-1] if cycle % 2 else pair for pair in fide.berger_rounds(players)[index]]
    boards = [pair_around(a, b, draw.absent) for a, b in table if max(a, b) <= players]
    return (*boards, *(Pair(min(pair)) for pair in table if max(pair) > players))

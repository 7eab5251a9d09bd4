"""Turns findings into what the page shows: values, each move's cost, and the deciding move.

Here a value is the final store difference for whoever started the game.
"""

from dataclasses import dataclass
from itertools import pairwise

from bots.review.findings import Finding, Study, sign


@dataclass
class Verdict:
    """On the position after `ply` moves, and on the move that was played from it."""

    ply: int
    value: int
    exact: bool
    # Whether who wins is proved, which it can be while the margin is an estimate.
    proved: bool
    pit: int | None
    cost: int | None = None
    cost_exact: bool = False


@dataclass(frozen=True)
class TurningPoint:
    """The move from `ply` gave away a result that `pit` would have kept."""

    ply: int
    pit: int
    could: str
    exact: bool


def verdicts(study: Study) -> list[Verdict]:
    """In the order of the game, from the earliest position that has been reached."""
    found: list[Verdict] = []
    ways = []
    for position, finding in zip(study.positions(), study.findings, strict=False):
        ply, way = len(study.moves) - len(found), -1 if position.side else 1
        played = (int(study.moves[ply]), way * found[-1].value) if found else None
        value, pit = _judge(finding, played)
        proved = finding.result is not None
        found.append(Verdict(ply, way * value, finding.value is not None, proved, pit))
        ways.append(way)
    found.reverse()
    for (before, after), way in zip(pairwise(found), reversed(ways), strict=False):
        # No move is worth more than the best, and one that is proved best is worth no less.
        kept = before.exact and str(before.pit) == study.moves[before.ply]
        agrees = not after.proved or sign(after.value) == sign(before.value)
        if not after.exact and agrees and (kept or way * after.value > way * before.value):
            after.value = before.value
        before.cost = max(0, way * (before.value - after.value))
        before.cost_exact = before.exact and after.exact
    return found


def _judge(finding: Finding, played: tuple[int, int] | None) -> tuple[int, int | None]:
    """The value for the side to move, and a best pit."""
    if finding.value is not None:
        return finding.value, finding.pit
    estimates = dict(finding.estimates)
    if played:
        # What followed is known better than any look ahead from here. It also wins a tie.
        estimates = {played[0]: 0} | estimates | {played[0]: played[1]}
    pit = max(estimates, key=estimates.__getitem__)
    if finding.result is None:
        return estimates[pit], pit
    return finding.result * max(2, finding.result * estimates[pit]), finding.pit


def turning_point(study: Study, found: list[Verdict]) -> TurningPoint | None:
    """The last move that changed the result.

    An estimate counts only between two proved positions that show there was a change.
    """
    proved = [index for index, verdict in enumerate(found) if verdict.proved]
    changes = [(a, b) for a, b in pairwise(proved) if sign(found[a].value) != sign(found[b].value)]
    if not changes:
        return None
    first, last = changes[-1]
    positions = study.positions()
    for before, after in reversed([*pairwise(found[first : last + 1])]):
        way = -1 if positions[len(study.moves) - before.ply].side else 1
        if way * sign(before.value) > way * sign(after.value) and before.pit:
            could = "win" if way * before.value > 0 else "draw"
            return TurningPoint(before.ply, before.pit, could, before.proved and after.proved)
    return None

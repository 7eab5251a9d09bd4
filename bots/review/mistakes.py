"""The moves that a player can learn from: the solver says that they cost, and counting says why."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from django.utils.translation import gettext as _

from bots.review.accuracy import accuracies
from bots.review.findings import Study
from bots.review.verdicts import Verdict
from games.rules.mangala import Position
from games.rules.protocol import SEATS
from games.tactics import LONGEST_TURN, Turn, biggest_capture, biggest_sweep, sow, turns

SHOWN = 3
# From these accuracies up, a player is taken to count one sowing further into a turn.
STRONGER_FROM = (80, 90)
MOST_SOWINGS = 1 + len(STRONGER_FROM)
# Smaller costs are within an estimate's error.
LEAST_ESTIMATED_COST = 4
LEAST_STONES = 2

Finder = Callable[[Position, int | None, int], Turn | None]
Kind = Literal[
    "open_to_capture", "open_to_sweep", "emptied_theirs", "capture", "sweep", "extra_turn"
]


@dataclass(frozen=True)
class Reason:
    kind: Kind
    stones: int
    line: tuple[int, ...]
    target: int = 0
    """The mover's pit that could be captured."""


@dataclass(frozen=True)
class Mistake:
    ply: int
    title: str
    text: str
    line: tuple[int, ...]
    """Pits that show it: the move and its punishment, or what was missed."""


def mistakes(study: Study, found: list[Verdict]) -> list[Mistake]:
    """Up to three for each side, in the order of the game."""
    if len(found) <= len(study.moves):
        return []
    judged = list(zip(study.positions()[::-1], found, map(int, study.moves), strict=False))
    chosen = []
    for side, accuracy in zip(SEATS, accuracies(study, found), strict=True):
        sowings = 1 + sum(accuracy.percent >= each for each in STRONGER_FROM if accuracy)
        seen = [
            (verdict, reason)
            for position, verdict, played in judged
            if position.side == side
            and verdict.pit
            and (verdict.cost or 0) >= (1 if verdict.cost_exact else LEAST_ESTIMATED_COST)
            and (reason := reason_for(position, played, verdict.pit, sowings))
        ]
        for verdict, reason in _worst(seen):
            words = _words(reason, int(study.moves[verdict.ply]))
            chosen.append(Mistake(verdict.ply, *words, reason.line))
    return sorted(chosen, key=lambda mistake: mistake.ply)


def _worst(seen: list[tuple[Verdict, Reason]]) -> list[tuple[Verdict, Reason]]:
    """The same oversight twice teaches no more than once."""
    kept: dict[tuple[Kind, int, int], tuple[Verdict, Reason]] = {}
    for verdict, reason in sorted(seen, key=lambda each: _weight(*each), reverse=True):
        kept.setdefault((reason.kind, reason.stones, reason.target), (verdict, reason))
    return list(kept.values())[:SHOWN]


def _weight(verdict: Verdict, reason: Reason) -> tuple[int, int]:
    """Only as much of the cost as the reason explains: a stone that changes hands counts twice."""
    return min(verdict.cost or 0, 2 * reason.stones), reason.stones


# A page polls until its review is exact, and this is half of an answer's cost. A game has about 25.
@lru_cache(maxsize=2048)
def reason_for(position: Position, played: int, better: int, sowings: int) -> Reason | None:
    """The biggest difference between two moves that shows within so many sowings of a turn."""
    reasons = [
        *_given_away(position, played, better, sowings),
        *_missed(position, played, better, sowings),
    ]
    return max(reasons, key=lambda reason: (reason.stones, -len(reason.line)), default=None)


def _given_away(position: Position, played: int, better: int, sowings: int) -> Iterator[Reason]:
    move = sow(position, played)
    instead = list(turns(position, better, MOST_SOWINGS))

    def gives_row(turn: Turn) -> bool:
        return turn.sweep is not None and turn.sweep.seat != position.side

    def unavoidable(best_of: Finder, stones: Callable[[Turn | None], int]) -> int:
        """What the opponent could take after the better move too."""
        ends = [t.after for t in instead if not gives_row(t) and t.after.side != position.side]
        return min((stones(best_of(end, None, MOST_SOWINGS)) for end in ends), default=0)

    if all(map(gives_row, instead)) or move.after.side == position.side:
        return
    if move.sweep and gives_row(move):
        yield Reason("emptied_theirs", move.sweep.stones, (played,))
    if (reply := biggest_capture(move.after, sowings=sowings)) and reply.capture:
        spared = reply.captured - unavoidable(biggest_capture, _captured)
        if spared >= LEAST_STONES:
            target = reply.capture.holes[-1] % 7 + 1
            yield Reason("open_to_capture", reply.captured, (played, *reply.pits), target)
    reply = biggest_sweep(move.after, sowings=sowings)
    if reply and _swept(reply) - unavoidable(biggest_sweep, _swept) >= LEAST_STONES:
        yield Reason("open_to_sweep", _swept(reply), (played, *reply.pits))


def _missed(position: Position, played: int, better: int, sowings: int) -> Iterator[Reason]:
    prizes: list[tuple[Kind, Finder, Callable[[Turn | None], int]]] = [
        ("capture", biggest_capture, _captured),
        ("sweep", biggest_sweep, _swept),
    ]
    for kind, best_of, stones in prizes:
        chance = best_of(position, better, sowings)
        kept = stones(best_of(position, played, LONGEST_TURN))
        if chance and stones(chance) - kept >= LEAST_STONES:
            yield Reason(kind, stones(chance), chance.pits)
    if sow(position, better).after.side == position.side != sow(position, played).after.side:
        yield Reason("extra_turn", 1, (better,))


def _captured(turn: Turn | None) -> int:
    return turn.captured if turn else 0


def _swept(turn: Turn | None) -> int:
    return turn.sweep.stones if turn and turn.sweep else 0


def _words(reason: Reason, played: int) -> tuple[str, str]:
    """They suit either side, and leave the better pit to be found."""
    title, text = {
        "open_to_capture": (
            _("Stones left in danger"),
            _("Playing pit %(pit)s left pit %(target)s open to a capture of %(count)s."),
        ),
        "open_to_sweep": (
            _("The race was lost"),
            _("Playing pit %(pit)s let the other side empty its row and take the last %(count)s."),
        ),
        "emptied_theirs": (
            _("The wrong row emptied"),
            _("Playing pit %(pit)s emptied the other side's row, so it took the last %(count)s."),
        ),
        "capture": (_("A missed capture"), _("Playing pit %(pit)s missed a capture of %(count)s.")),
        "sweep": (
            _("A missed finish"),
            _("Playing pit %(pit)s missed a way to empty the row and take the last %(count)s."),
        ),
        "extra_turn": (_("A missed extra turn"), _("Playing pit %(pit)s missed an extra turn.")),
    }[reason.kind]
    text %= {"pit": played, "target": reason.target, "count": reason.stones}
    if len(reason.line) > 1 + reason.kind.startswith("open_to"):
        text += " " + _("That takes an extra turn first.")
    return title, text

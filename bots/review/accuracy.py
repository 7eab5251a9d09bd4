"""How well each side played a game, as one figure."""

from dataclasses import dataclass
from statistics import fmean

from bots.review.findings import Study
from bots.review.verdicts import Verdict
from games.rules.protocol import SEATS
from games.tactics import legal_pits

# A move's score halves with each this many stones that it costs.
HALVING_STONES = 3
FEWEST_CHOICES = 3


@dataclass(frozen=True)
class Accuracy:
    percent: int
    exact: bool


def accuracies(study: Study, found: list[Verdict]) -> list[Accuracy | None]:
    """The starter's first. None until every move is judged, or after too few real choices."""
    if len(found) <= len(study.moves):
        return [None, None]
    choices = [
        (position.side, verdict)
        for position, verdict in zip(study.positions()[:0:-1], found, strict=False)
        if len(legal_pits(position)) > 1
    ]
    return [_accuracy([verdict for mover, verdict in choices if mover == side]) for side in SEATS]


def _accuracy(choices: list[Verdict]) -> Accuracy | None:
    if len(choices) < FEWEST_CHOICES:
        return None
    score = fmean(0.5 ** ((each.cost or 0) / HALVING_STONES) for each in choices)
    # Rounded down, so that 100 means no mistake.
    return Accuracy(int(100 * score), all(each.cost_exact for each in choices))

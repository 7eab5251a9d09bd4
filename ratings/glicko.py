"""Glicko-2, from Mark Glickman's paper, with lichess's parameters and limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

TAU = 0.75
PERIODS_A_DAY = 0.21436
LEAST_RATING, LARGEST_CHANGE = 400, 700
LEAST_DEVIATION, MOST_DEVIATION = 45, 500
LEAST_VOLATILITY, MOST_VOLATILITY = 0.001, 0.1
PROVISIONAL_FROM, SETTLED_UP_TO = 110, 75
_SCALE = 173.7178
_PRECISION = 1e-6


@dataclass(frozen=True)
class Strength:
    rating: float
    deviation: float
    volatility: float

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_FROM


NEWCOMER = Strength(1500, 500, 0.09)
NEW_PUPIL = Strength(800, 400, 0.09)


def after_period(
    player: Strength, games: Sequence[tuple[Strength, float]], *, tau: float, periods: float
) -> Strength:
    """The paper's steps, for at least one game: an opponent, and the score against them."""
    phi, information, surprise = player.deviation / _SCALE, 0.0, 0.0
    for opponent, score in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        odds = math.exp(weight * (opponent.rating - player.rating) / _SCALE)
        information += weight**2 * odds / (1 + odds) ** 2
        surprise += weight * (score - 1 / (1 + odds))
    volatility = _volatility(player.volatility, phi, 1 / information, surprise / information, tau)
    variance = 1 / (1 / (phi**2 + periods * volatility**2) + information)
    rating = player.rating + _SCALE * variance * surprise
    return Strength(rating, _SCALE * math.sqrt(variance), volatility)


def _volatility(sigma: float, phi: float, variance: float, delta: float, tau: float) -> float:
    """The paper's step 5, which finds a root by the Illinois method."""
    start, spread = math.log(sigma**2), phi**2 + variance

    def slope(x: float) -> float:
        grown = math.exp(x)
        pull = grown * (delta**2 - spread - grown) / (2 * (spread + grown) ** 2)
        return pull - (x - start) / tau**2

    kept, latest = start, math.log(delta**2 - spread) if delta**2 > spread else start - tau
    while delta**2 <= spread and slope(latest) < 0:
        latest -= tau
    at_kept, at_latest = slope(kept), slope(latest)
    while abs(latest - kept) > _PRECISION and at_latest:
        between = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_between = slope(between)
        kept, at_kept = (latest, at_latest) if at_between * at_latest <= 0 else (kept, at_kept / 2)
        latest, at_latest = between, at_between
    return math.exp(latest / 2)


def after_game(player: Strength, opponent: Strength, score: float) -> Strength:
    """Each game is rated by itself. The deviation grows with time, and not with games."""
    found = after_period(player, [(opponent, score)], tau=TAU, periods=0)
    change = _within(found.rating - player.rating, -LARGEST_CHANGE, LARGEST_CHANGE)
    return _limited(replace(found, rating=player.rating + change))


def after_rest(player: Strength, days: float) -> Strength:
    growth = max(0, days) * PERIODS_A_DAY * (_SCALE * player.volatility) ** 2
    return _limited(replace(player, deviation=math.sqrt(player.deviation**2 + growth)))


def without(player: Strength, *, before: Strength, after: Strength) -> Strength:
    """Takes back one earlier change, and leaves those made since.

    What a game adds to certainty is 1 / deviation², so that is what comes off.
    """
    certainty = player.deviation**-2 + before.deviation**-2 - after.deviation**-2
    return _limited(
        Strength(
            player.rating - after.rating + before.rating,
            max(certainty, MOST_DEVIATION**-2) ** -0.5,
            player.volatility - after.volatility + before.volatility,
        )
    )


def _limited(player: Strength) -> Strength:
    return Strength(
        max(player.rating, LEAST_RATING),
        _within(player.deviation, LEAST_DEVIATION, MOST_DEVIATION),
        _within(player.volatility, LEAST_VOLATILITY, MOST_VOLATILITY),
    )


def _within(value: float, least: float, most: float) -> float:
    return float(max(least, min(value, most)))

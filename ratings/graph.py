"""A rating over its latest entries, as the points of an SVG drawing."""

import math
from dataclasses import dataclass
from datetime import datetime

from ratings.models import Rating

WIDTH, HEIGHT = 600, 120
ENTRIES = 200
STEP = 50


@dataclass(frozen=True)
class Graph:
    points: str
    low: int
    high: int
    first: int
    last: int
    since: datetime


def graph_of(account: Rating) -> Graph:
    """An entry a step, since an evening's games would be one point on a line of months."""
    entries = list(account.entries.order_by("-at_ms")[:ENTRIES])[::-1]
    values = [entries[0].before.rating, *(each.after.rating for each in entries)]
    low = STEP * math.floor(min(values) / STEP)
    high = max(low + STEP, STEP * math.ceil(max(values) / STEP))
    points = " ".join(
        f"{WIDTH * place / len(entries):.1f},{HEIGHT * (high - value) / (high - low):.1f}"
        for place, value in enumerate(values)
    )
    return Graph(points, low, high, round(values[0]), round(values[-1]), entries[0].at)

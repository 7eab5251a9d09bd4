from games.rules.mangala import Position
from games.rules.protocol import Seat


def drawn(theirs: str, mine: str, stores: tuple[int, int], side: Seat = 0) -> Position:
    """A position as the learner sees it: both rows from their left, their own store first."""
    top, bottom = ([int(count) for count in row.split()] for row in (theirs, mine))
    return Position((*bottom, stores[0], *reversed(top), stores[1]), side)

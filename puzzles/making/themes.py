"""What a puzzle is about, read from the effects of its solution."""

from itertools import pairwise

from games.rules.mangala import ExtraTurn, Position, Taken
from games.rules.protocol import Played
from games.tactics import captured, legal_pits, sow
from puzzles.puzzle import Puzzle

# Fewer stones than this make no point: they are nothing to win, to defend or to give up.
WORTH_STONES = 3


def threat(position: Position) -> int:
    """The most that the opponent could capture with one sowing, if it were their move."""
    theirs = Position(position.board, None if position.side is None else 1)
    return max((sow(theirs, pit).captured for pit in legal_pits(theirs)), default=0)


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    line = list(puzzle.walk())
    own = [played for before, played in line if before.side == 0]
    again = [ExtraTurn(0) in played.effects for played in own]
    taken = {
        each.type
        for played in own
        for each in played.effects
        if isinstance(each, Taken) and each.seat == 0
    }
    found = {
        "extra_turn": any(again),
        "chain": any(map(all, pairwise(again))),
        "even_capture": "even_capture" in taken,
        "empty_capture": "empty_capture" in taken,
        "defence": _defends(line),
        "sacrifice": _sacrifices(line),
        "empty_row": "swept" in taken,
    }
    return tuple(theme for theme, holds in found.items() if holds)


def _defends(line: list[tuple[Position, Played[Position]]]) -> bool:
    """The first turn captures nothing, and takes the sting out of a threat."""
    for _, played in line:
        if captured(played) or played.position.side is None:
            return False
        if played.position.side == 1:
            return threat(line[0][0]) - threat(played.position) >= WORTH_STONES
    return False


def _sacrifices(line: list[tuple[Position, Played[Position]]]) -> bool:
    """A move lets the opponent capture more than it takes, when another would have been safer."""
    return any(
        (before.side, between.side) == (0, 1)
        and captured(reply) >= max(WORTH_STONES, captured(offer) + 1)
        and any(
            after.side == 1 and threat(after) <= captured(reply) - 2
            for after in (sow(before, pit).after for pit in legal_pits(before))
        )
        for (before, offer), (between, reply) in pairwise(line)
    )

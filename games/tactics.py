"""What a person can see by counting a few sowings ahead in Mangala. Nothing here is a search."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.rules.mangala import MANGALA, Position, Taken
from games.rules.protocol import Played

# Longer runs of extra turns exist, but nobody counts them, and their number explodes.
LONGEST_TURN = 6


@dataclass(frozen=True)
class Turn:
    """One side's sowings in a row, and what the last of them did."""

    pits: tuple[int, ...]
    after: Position
    capture: Taken | None
    sweep: Taken | None

    @property
    def captured(self) -> int:
        return self.capture.stones if self.capture else 0


def legal_pits(position: Position) -> list[int]:
    return [int(move) for move in MANGALA.legal_moves(position)]


def sow(position: Position, pit: int, earlier: tuple[int, ...] = ()) -> Turn:
    played = MANGALA.play(position, str(pit))
    return Turn((*earlier, pit), played.position, *_capture_and_sweep(played))


def _capture_and_sweep(played: Played[Position]) -> tuple[Taken | None, Taken | None]:
    taken = [effect for effect in played.effects if isinstance(effect, Taken)]
    capture = next((each for each in taken if each.type != "swept"), None)
    return capture, next((each for each in taken if each.type == "swept"), None)


def captured(played: Played[Position]) -> int:
    capture, _ = _capture_and_sweep(played)
    return capture.stones if capture else 0


def turns(
    position: Position, first: int | None = None, sowings: int = LONGEST_TURN
) -> Iterator[Turn]:
    """Every way to play the turn, or those that begin with `first`. Longer ones are cut off."""
    if sowings > 0:
        for pit in legal_pits(position) if first is None else [first]:
            yield from _continued(sow(position, pit), position, sowings)


def _continued(turn: Turn, start: Position, sowings: int) -> Iterator[Turn]:
    if turn.after.side != start.side or len(turn.pits) == sowings:
        yield turn
    else:
        for pit in legal_pits(turn.after):
            yield from _continued(sow(turn.after, pit, turn.pits), start, sowings)


def biggest_capture(
    position: Position, first: int | None = None, sowings: int = LONGEST_TURN
) -> Turn | None:
    """The shortest way to it. One that hands the other side the remaining stones is no prize."""
    found = [
        turn
        for turn in turns(position, first, sowings)
        if turn.capture and not (turn.sweep and turn.sweep.seat != position.side)
    ]
    return max(found, key=lambda turn: (turn.captured, -len(turn.pits)), default=None)


def biggest_sweep(
    position: Position, first: int | None = None, sowings: int = LONGEST_TURN
) -> Turn | None:
    """The shortest way for the side to move to empty its row and take the most."""
    found = [
        (turn.sweep.stones, turn)
        for turn in turns(position, first, sowings)
        if turn.sweep and turn.sweep.seat == position.side
    ]
    return max(found, key=lambda each: (each[0], -len(each[1].pits)))[1] if found else None

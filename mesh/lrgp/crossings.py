"""What a peer's action shows of their side of a game.

LRGP never compares the two sides, and a client applies what it sends at once. So an action that
has passed one of ours on the way may be out of place here, and have ended the game there.
"""

from enum import StrEnum

from games.rules import RULES
from games.rules.protocol import Seat, other
from games.rules.replays import played_after
from mesh.lrgp.machine import Action, Command, State


class End(StrEnum):
    """How a game stands on one side, in the member's words."""

    PLAYING = "playing"
    DRAW = "draw"
    YOUR_WIN = "your_win"
    THEIR_WIN = "their_win"
    NO_RESULT = "no_result"


_ENDS: dict[str, End] = {
    Command.DECLINE: End.NO_RESULT,
    Command.RESIGN: End.YOUR_WIN,
    Command.DRAW_ACCEPT: End.DRAW,
}


def end_shown_by(state: State, peer: Seat, action: Action) -> End | None:
    """The end that the peer's client came to in sending this, whether or not we allow it."""
    if action.command == Command.MOVE:
        return {"win": End.THEIR_WIN, "draw": End.DRAW}.get(action.payload.get("x", ""))
    return End.DRAW if claimed_reason(state, peer, action) else _ENDS.get(action.command)


def claimed_reason(state: State, peer: Seat, action: Action) -> str | None:
    """Of a claim that may have held for them: by FIDE's count, or before our last move came."""
    if action.command != Command.DRAW_OFFER:
        return None
    reason = _claim_after(state, state.moves)
    if reason is None and moved_last(state) == other(peer):
        reason = _claim_after(state, state.moves[:-1])
    return reason if reason and action.payload == {"r": state.dialect.claims[reason]} else None


def _claim_after(state: State, moves: tuple[str, ...]) -> str | None:
    rules = RULES[state.app]
    return rules.claim(played_after(rules, state.starter, moves).position)


def moved_last(state: State) -> int | None:
    """Turns alternate in every game that crosses the mesh."""
    return (state.starter + len(state.moves) - 1) % 2 if state.moves else None


def has_moved(state: State, seat: Seat) -> bool:
    return len(state.moves) > (seat != state.starter)

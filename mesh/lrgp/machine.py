"""A session's states: what an action does to one, and how to say each action."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from games.rules.protocol import SEATS, IllegalMoveError, Seat, other
from games.rules.replays import played_after
from mesh.lrgp.dialects import DIALECTS, Dialect, Turn
from mesh.lrgp.envelope import Payload, has_shape

ERROR_TEXT = "[LRGP] Protocol error"


class Command(StrEnum):
    CHALLENGE = "challenge"
    ACCEPT = "accept"
    DECLINE = "decline"
    MOVE = "move"
    RESIGN = "resign"
    DRAW_OFFER = "draw_offer"
    DRAW_ACCEPT = "draw_accept"
    DRAW_DECLINE = "draw_decline"
    ERROR = "error"


COMMANDS = frozenset(Command)


class SessionStage(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    DECLINED = "declined"
    COMPLETED = "completed"
    EXPIRED = "expired"


UNFINISHED = (SessionStage.PENDING, SessionStage.ACTIVE)


@dataclass(frozen=True)
class Action:
    command: str
    payload: Payload = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    app: str
    addresses: tuple[str, str]
    challenger: Seat
    starter: Seat
    stage: SessionStage = SessionStage.PENDING
    moves: tuple[str, ...] = ()
    offered_by: Seat | None = None

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.app]

    @property
    def position(self) -> Any:
        return played_after(self.dialect.rules, self.starter, self.moves).position


class RejectedError(Exception):
    """An action that changes nothing, and is answered with `error`."""

    def __init__(self, message: str, code: str = "protocol_error") -> None:
        super().__init__(message)
        self.code, self.message = code, message

    def answer_to(self, command: str) -> Action:
        return Action(Command.ERROR, {"code": self.code, "msg": self.message, "ref": command})


def is_error_report(payload: Payload) -> bool:
    return has_shape(payload, {"code": str, "msg": str, "ref": str}) and all(payload.values())


def apply(state: State, seat: Seat, action: Action) -> State:
    """The state after this seat's action, which is neither a challenge nor an error."""
    answering = action.command in (Command.ACCEPT, Command.DECLINE)
    if state.stage != (SessionStage.PENDING if answering else SessionStage.ACTIVE):
        raise RejectedError(f"The session is {state.stage}")
    if action.command == Command.ACCEPT:
        return _accept(state, seat, action.payload)
    if action.command == Command.MOVE:
        return _move(state, seat, action.payload)
    if action.command == Command.DRAW_OFFER:
        return _offer(state, seat, action.payload)
    require_empty(action.payload)
    if action.command == Command.DECLINE:
        return replace(state, stage=SessionStage.DECLINED)
    if action.command != Command.RESIGN and state.offered_by != other(seat):
        raise RejectedError("There is no offer to answer")
    stage = (
        SessionStage.ACTIVE if action.command == Command.DRAW_DECLINE else SessionStage.COMPLETED
    )
    return replace(state, stage=stage, offered_by=None)


def require_empty(payload: Payload) -> None:
    if payload:
        raise RejectedError("The payload must be empty")


def accepting(state: State, starter: Seat) -> Action:
    dialect = state.dialect
    payload = {**dialect.opening, dialect.starter_key: state.addresses[starter]}
    return Action(Command.ACCEPT, payload)


def moving(state: State, seat: Seat, move: str) -> Action:
    played = state.dialect.rules.play(state.position, move)
    mover, opponent = state.addresses[seat], state.addresses[other(seat)]
    turn = Turn(move, len(state.moves), played, mover, opponent)
    return Action(Command.MOVE, state.dialect.write_move(turn))


def claiming(state: State, reason: str) -> Action:
    return Action(Command.DRAW_OFFER, {"r": state.dialect.claims[reason]})


def fallback_text(app: str, action: Action, *, by_challenger: bool) -> str:
    """What a client without LRGP shows."""
    dialect = DIALECTS[app]
    if action.command == Command.ERROR:
        return ERROR_TEXT
    if action.command == Command.MOVE:
        return dialect.prefix + dialect.move_text(action.payload)
    claims = {"3fr": "Claimed threefold repetition", "50m": "Claimed fifty-move rule"}
    texts: dict[str, str] = {
        Command.CHALLENGE: "Sent a challenge!",
        Command.ACCEPT: "Challenge accepted",
        Command.DECLINE: dialect.withdrawn_text if by_challenger else "Challenge declined",
        Command.RESIGN: "Resigned.",
        Command.DRAW_OFFER: claims.get(action.payload.get("r", ""), "Offered a draw"),
        Command.DRAW_ACCEPT: "Draw accepted",
        Command.DRAW_DECLINE: dialect.draw_declined_text,
    }
    return dialect.prefix + texts[action.command]


def _accept(state: State, seat: Seat, payload: Payload) -> State:
    if seat == state.challenger:
        raise RejectedError("Only the challenged player may accept")
    starters = (state.challenger,) if state.dialect.rules.challenger_starts else SEATS
    for starter in starters:
        if payload == accepting(state, starter).payload:
            return replace(state, stage=SessionStage.ACTIVE, starter=starter)
    raise RejectedError("That is not how this game starts")


def _move(state: State, seat: Seat, payload: Payload) -> State:
    dialect, position = state.dialect, state.position
    shape = {**dialect.move_shape, "n": int, "x": str}
    ending_keys = ("w", "r") if payload.get("x") else ()
    if not has_shape(payload, shape | {key: str for key in ending_keys if key in payload}):
        raise RejectedError("The move has the wrong keys or types")
    if dialect.rules.turn(position) != seat:
        raise RejectedError("It is not your turn", "invalid_move")
    move = dialect.read_move(payload, position)
    try:
        expected = moving(state, seat, move).payload
    except IllegalMoveError:
        raise RejectedError("That move is not legal", "invalid_move") from None
    said = dialect.respelled(payload, expected)
    if wrong := sorted(key for key in said | expected if said.get(key) != expected.get(key)):
        raise RejectedError(f"The move does not match in: {', '.join(wrong)}", "invalid_move")
    stage = SessionStage.COMPLETED if expected["x"] else SessionStage.ACTIVE
    return replace(state, stage=stage, moves=(*state.moves, move), offered_by=None)


def _offer(state: State, seat: Seat, payload: Payload) -> State:
    """A claim that does not hold is a plain offer."""
    claims = state.dialect.claims
    if payload and payload not in [{"r": claim} for claim in claims.values()]:
        raise RejectedError("That is not a claim in this game")
    if payload and payload["r"] == claims.get(state.dialect.rules.claim(state.position) or ""):
        return replace(state, stage=SessionStage.COMPLETED, offered_by=None)
    if state.offered_by is not None:
        raise RejectedError("An offer is already open")
    return replace(state, offered_by=seat)

"""How each game says `accept` and `move`. Squares, cells and columns are the wire's here."""

from dataclasses import dataclass
from typing import Any

from games.rules.mesh import MESH_RULES
from games.rules.protocol import IllegalMoveError, Played, Rules
from mesh.lrgp.envelope import Payload


@dataclass(frozen=True)
class Turn:
    """A move that has been played, and what the wire needs to know around it."""

    move: str
    ply: int
    played: Played[Any]
    mover: str
    opponent: str


class Dialect:
    key: str
    prefix: str
    first_number = 1
    starter_key = "t"
    """Of the `accept` payload: who moves first."""
    opening: Payload = {}
    """The rest of that payload."""
    move_shape: dict[str, type]
    """The keys that every move has, besides `n` and `x`."""
    claims: dict[str, str] = {}
    """The wire's names for the rules' claims."""
    withdrawn_text = "Challenge declined"
    draw_declined_text = "Declined draw offer"

    @property
    def rules(self) -> Rules[Any]:
        return MESH_RULES[self.key]

    def read_move(self, payload: Payload, position: Any) -> str:
        """The move in the rules' own spelling. It may be illegal."""
        raise NotImplementedError

    def details(self, turn: Turn, ending: str) -> Payload:
        raise NotImplementedError

    def move_text(self, payload: Payload) -> str:
        if payload["x"] == "win":
            return self.win_text(payload)
        return "Game drawn!" if payload["x"] else f"Move {payload['n']}"

    def win_text(self, payload: Payload) -> str:
        raise NotImplementedError

    def ending(self, position: Any) -> str:
        outcome = self.rules.outcome(position)
        return "" if outcome is None else "draw" if outcome.winner is None else "win"

    def write_move(self, turn: Turn) -> Payload:
        ending = self.ending(turn.played.position)
        winner = {"w": turn.mover} if ending == "win" else {}
        number = turn.ply + self.first_number
        return {**self.details(turn, ending), "n": number, "x": ending, **winner}

    def respelled(self, payload: Payload, expected: Payload) -> Payload:
        """A peer's legal move, with whatever may be said in two ways said in ours."""
        return payload


class TicTacToe(Dialect):
    key, prefix = "ttt.1", "[LRGP TTT] "
    opening = {"b": "_" * 9}
    move_shape = {"i": int, "b": str, "t": str}

    def read_move(self, payload: Payload, position: Any) -> str:
        return str(payload["i"] + 1)

    def details(self, turn: Turn, ending: str) -> Payload:
        board = turn.played.position.board
        return {"i": int(turn.move) - 1, "b": board, "t": "" if ending else turn.opponent}

    def win_text(self, payload: Payload) -> str:
        return f"{payload['b'][payload['i']]} wins!"


class FourInARow(Dialect):
    key, prefix = "four_in_a_row.1", "[LRGP Four in a Row] "
    move_shape = {"c": int}
    draw_declined_text = "Draw declined"

    def read_move(self, payload: Payload, position: Any) -> str:
        return str(payload["c"] + 1)

    def details(self, turn: Turn, ending: str) -> Payload:
        return {"c": int(turn.move) - 1}

    def win_text(self, payload: Payload) -> str:
        return "Four in a row!"


class Chess(Dialect):
    key, prefix = "chess.1", "[LRGP Chess] "
    first_number = 0
    starter_key = "w"
    move_shape = {"m": str}
    claims = {"repetition": "3fr", "fifty_moves": "50m"}
    withdrawn_text = "Challenge cancelled"

    _reasons = {"checkmate": "cm", "stalemate": "sm", "insufficient_material": "ins"}
    # lrgp-rs castles by moving the king onto the rook, and refuses the standard spelling.
    _castling = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}

    def read_move(self, payload: Payload, position: Any) -> str:
        written: str = payload["m"]
        if (standard := self._castling.get(written)) is None:
            return written
        try:
            castles = self.rules.play(position, standard).effects[0].view()["rook"]
        except IllegalMoveError:
            return written
        return standard if castles else written

    def ending(self, position: Any) -> str:
        # The site's limit on a game's length is no ending of LRGP's.
        outcome = self.rules.outcome(position)
        return super().ending(position) if outcome and outcome.reason in self._reasons else ""

    def details(self, turn: Turn, ending: str) -> Payload:
        rook = turn.played.effects[0].view()["rook"]
        reason = {"r": self._reasons[turn.played.position.outcome.reason]} if ending else {}
        return {"m": turn.move[:2] + rook[0] if rook else turn.move, **reason}

    def respelled(self, payload: Payload, expected: Payload) -> Payload:
        return payload | {"m": expected["m"]}

    def move_text(self, payload: Payload) -> str:
        texts = {
            "cm": f"{payload['m']}# (checkmate)",
            "sm": "Draw (stalemate)",
            "ins": "Draw (insufficient material)",
        }
        return texts[payload["r"]] if "r" in payload else str(payload["m"])


DIALECTS: dict[str, Dialect] = {each.key: each for each in (TicTacToe(), FourInARow(), Chess())}

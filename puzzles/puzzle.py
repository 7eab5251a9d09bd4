"""A puzzle, with the answer to every move that can be tried in it. Seat 0 solves."""

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

from games.rules.mangala import MANGALA, Position
from games.rules.protocol import Json, Played

Goal = Literal["win", "draw", "best"]
ID_PATTERN = "[a-z2-7]{8}"


@dataclass(frozen=True)
class Refutation:
    """A wrong move, followed by best play, and the final store difference that it leads to."""

    moves: str
    value: int


@dataclass(frozen=True)
class Step:
    # Only a puzzle from a player's own game can have several right pits, and it has one step.
    right: str
    # The opponent's whole turn. Empty after an extra turn, and after the last step.
    reply: str
    wrong: tuple[Refutation, ...]


@dataclass(frozen=True)
class Puzzle:
    board: tuple[int, ...]
    goal: Goal
    steps: tuple[Step, ...]
    themes: tuple[str, ...] = ()
    rating: int = 0

    @cached_property
    def id(self) -> str:
        """From the position alone, so that it means the same in every release."""
        return base64.b32encode(hashlib.sha256(bytes(self.board)).digest()[:5]).decode().lower()

    @property
    def moves(self) -> str:
        return "".join(step.right[0] + step.reply for step in self.steps)

    @property
    def answer(self) -> str:
        """The solver's own moves."""
        return "".join(step.right[0] for step in self.steps)

    def walk(self) -> Iterator[tuple[Position, Played[Position]]]:
        """Each move of the solution, with the position that it is made in."""
        position = Position(self.board, 0)
        for move in self.moves:
            yield position, (played := MANGALA.play(position, move))
            position = played.position

    def view(self) -> Json:
        steps = [
            {
                "right": step.right,
                "reply": step.reply,
                "wrong": {each.moves[0]: vars(each) for each in step.wrong},
            }
            for step in self.steps
        ]
        task = {"goal": self.goal, "defends": "defence" in self.themes}
        return {"id": self.id, "board": self.board, **task, "steps": steps}

    def stored(self) -> list[Any]:
        steps = [
            [step.right, step.reply, *([each.moves, each.value] for each in step.wrong)]
            for step in self.steps
        ]
        return [self.board, self.goal, steps, self.themes, self.rating]

    @classmethod
    def from_stored(cls, stored: list[Any]) -> Self:
        board, goal, steps, themes, rating = stored
        read = (
            Step(right, reply, tuple(Refutation(*each) for each in wrong))
            for right, reply, *wrong in steps
        )
        return cls(tuple(board), goal, tuple(read), tuple(themes), rating)

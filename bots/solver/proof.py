"""Checks that Perfect never loses, trusting nothing that the book's maker concluded.

It walks the game by `games.rules`, through every reply and every move that the book allows. Where
the book ends, Perfect plays exactly, so it is enough that the exact search finds no loss there.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from bots.rows import pack
from bots.solver.book import EXACT_STONES, Book
from bots.solver.exact import Solver
from bots.solver.perfect import store_lead
from games.rules.mangala import MANGALA, STONES, STORES, Position
from games.rules.protocol import Seat


class RefutedError(Exception):
    def __init__(self, moves: str, seat: Seat, fault: str) -> None:
        who = "first" if seat == 0 else "second"
        super().__init__(f"moving {who}, after the moves {moves!r}: {fault}")


@dataclass
class Proof:
    decisions: int = 0
    replies: int = 0
    ends: int = 0


class Prover:
    def __init__(self, book: Book, solver: Solver, seat: Seat) -> None:
        """Perfect has `seat`, and seat 0 starts."""
        self.book, self.solver, self.seat = book, solver, seat
        self.proof = Proof()

    def check_all(self, moves: str = "", advance: Callable[[float], object] = float) -> Proof:
        """Everything that can follow `moves`. The calls to `advance` add up to 1."""
        position = MANGALA.start(0)
        for move in moves:
            position = MANGALA.play(position, move).position
        seen: set[bytes] = set()
        waiting = [(position, moves, 1.0)]
        while waiting:
            position, moves, share = waiting.pop()
            key = bytes((*position.board, position.side or 0))
            following = [] if key in seen else self._check(position, moves)
            seen.add(key)
            for move in following:
                after = MANGALA.play(position, move).position
                waiting.append((after, moves + move, share / len(following)))
            if not following:
                advance(share)
        return self.proof

    def check_sample(self, lines: int, rng: random.Random) -> Proof:
        """Random lines from the start to the book's end."""
        for _ in range(lines):
            position, moves = MANGALA.start(0), ""
            while following := self._check(position, moves):
                moves += rng.choice(following)
                position = MANGALA.play(position, moves[-1]).position
        return self.proof

    def _check(self, position: Position, moves: str) -> list[str]:
        """The moves that must be checked next."""
        board, side = position.board, position.side
        if side is None or STONES - sum(board[store] for store in STORES) <= EXACT_STONES:
            self.proof.ends += 1
            if self._is_lost(position):
                raise RefutedError(moves, self.seat, "the position is lost")
            return []
        legal = MANGALA.legal_moves(position)
        if side != self.seat:
            self.proof.replies += len(legal)
            return legal
        self.proof.decisions += 1
        allowed = [str(p + 1) for p in self.book.pits(*pack(board, side), store_lead(board, side))]
        if not allowed:
            raise RefutedError(moves, self.seat, "the book has no move")
        if not set(allowed) <= set(legal):
            raise RefutedError(moves, self.seat, "the book has an illegal move")
        return allowed

    def _is_lost(self, position: Position) -> bool:
        side = self.seat if position.side is None else position.side
        rows, lead = pack(position.board, side), store_lead(position.board, side)
        if side == self.seat:
            return lead + self.solver.bound(*rows, -lead) < 0
        return lead + self.solver.bound(*rows, 1 - lead) > 0

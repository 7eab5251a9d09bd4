"""Plays the bots against each other and against reference players, and checks their targets.

Run it from the repository with `python -m scripts.bench_bots`. It exits with 1 if a target is
missed. Everything but the answer times is the same on every run.
"""

import argparse
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from bots.choice import choose_pit, warm_up
from bots.levels import LEVELS, draw_strength
from games.rules.mangala import MANGALA, STONES, ExtraTurn, Position, Taken
from games.rules.protocol import SEATS, Seat, other

Player = Callable[[Position], str]

ANSWER_LIMIT_S = 1.0
BEGINNER_NOTICES = 0.6
RUNGS = [level for level in LEVELS if level != "perfect"]
# A player, its opponent, and the least and the most of the points that the player may score.
TARGETS = (
    ("beginner", "1", 0.65, 1),
    *((upper, lower, 0.62, 0.85) for lower, upper in pairwise(RUNGS)),
    ("easy", "random", 0.60, 1),
    ("beginner", "easy", 0.40, 1),
    ("medium", "easy", 0.75, 1),
    ("hard", "medium", 0.75, 1),
    ("hard", "depth-6", 0.70, 1),
)


def random_move(position: Position, rng: random.Random) -> str:
    return rng.choice(MANGALA.legal_moves(position))


def beginner_move(position: Position, rng: random.Random) -> str:
    """Takes an extra turn or a capture if they notice one, and never considers the reply."""
    noticed = [
        move
        for move in MANGALA.legal_moves(position)
        if any(
            isinstance(effect, ExtraTurn) or (isinstance(effect, Taken) and effect.type != "swept")
            for effect in MANGALA.play(position, move).effects
        )
        and rng.random() < BEGINNER_NOTICES
    ]
    return rng.choice(noticed) if noticed else random_move(position, rng)


def plain_move(position: Position, rng: random.Random, plies: int) -> str:
    """Alpha-beta on the store difference. It shares no code with the bots."""
    seat = position.side
    assert seat is not None
    moves = MANGALA.legal_moves(position)
    rng.shuffle(moves)
    best, best_move = -STONES - 1, moves[0]
    for move in moves:
        value = plain_value(MANGALA.play(position, move).position, seat, plies - 1, best, STONES)
        if value > best:
            best, best_move = value, move
    return best_move


def plain_value(position: Position, seat: Seat, plies: int, alpha: int, beta: int) -> int:
    if position.side is None or plies == 0:
        return lead(position, seat)
    for move in MANGALA.legal_moves(position):
        value = plain_value(MANGALA.play(position, move).position, seat, plies - 1, alpha, beta)
        if position.side == seat:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if position.side == seat else beta


def lead(position: Position, seat: Seat) -> int:
    stores = MANGALA.score(position)
    return stores[seat] - stores[other(seat)]


REFERENCES: dict[str, Callable[..., str]] = {
    "random": random_move,
    "beginner": beginner_move,
    "depth-2": partial(plain_move, plies=2),
    "depth-6": partial(plain_move, plies=6),
}


@dataclass(frozen=True)
class Tally:
    wins: int
    draws: int
    losses: int
    repeats: int

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


class Bench:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.answers_s: dict[str, list[float]] = defaultdict(list)

    def match(self, name: str, opponent: str, games: int) -> Tally:
        """Different games, with `name` moving first in every other one. A repeat is not counted."""
        rng = random.Random(f"{self.seed} {name} {opponent}")
        leads: dict[str, int] = {}
        repeats = 0
        while len(leads) < games:
            seat = SEATS[len(leads) % 2]
            moves, end = play_game(
                {seat: self._player(name, rng), other(seat): self._player(opponent, rng)}
            )
            if moves not in leads:
                leads[moves] = lead(end, seat)
            elif (repeats := repeats + 1) > games:
                raise RuntimeError(f"{name} and {opponent} keep repeating their games")
        wins = sum(stones > 0 for stones in leads.values())
        losses = sum(stones < 0 for stones in leads.values())
        return Tally(wins, games - wins - losses, losses, repeats)

    def _player(self, name: str, rng: random.Random) -> Player:
        if name in REFERENCES:
            return partial(REFERENCES[name], rng=rng)
        strength = draw_strength(name, rng)

        def bot_move(position: Position) -> str:
            assert position.side is not None
            started = time.perf_counter()
            pit = choose_pit(position.board, position.side, strength, rng)
            self.answers_s[name].append(time.perf_counter() - started)
            return str(pit)

        return bot_move


def play_game(players: dict[Seat, Player]) -> tuple[str, Position]:
    position, moves = MANGALA.start(0), ""
    while position.side is not None:
        move = players[position.side](position)
        position, moves = MANGALA.play(position, move).position, moves + move
    return moves, position


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each pair (default: 400)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 2 or options.games % 2:
        parser.error("--games must be even and at least 2, to share the seats fairly")

    warm_up()
    bench = Bench(options.seed)
    missed = False
    for name, opponent, least, most in TARGETS:
        # Hard thinks longest, and only its step on the ladder needs so many games.
        lopsided = name == "hard" and most == 1
        tally = bench.match(name, opponent, min(options.games, 100) if lopsided else options.games)
        missed |= not (met := least <= tally.score <= most)
        verdict = f", target {least:.0%} to {most:.0%} {_verdict(met)}"
        print(
            f"{name} against {opponent}: {tally.wins}-{tally.draws}-{tally.losses}"
            f" ({tally.repeats} repeats left out), {tally.score:.1%}{verdict}",
            flush=True,
        )
    for level in (level for level in LEVELS if level in bench.answers_s):
        median_s, slowest_s = statistics.median(bench.answers_s[level]), max(bench.answers_s[level])
        missed |= slowest_s > ANSWER_LIMIT_S
        print(
            f"{level} answers: median {median_s * 1000:.2f} ms, slowest {slowest_s * 1000:.1f} ms,"
            f" target {ANSWER_LIMIT_S:.0f} s {_verdict(slowest_s <= ANSWER_LIMIT_S)}"
        )
    return int(missed)


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


if __name__ == "__main__":
    sys.exit(main())

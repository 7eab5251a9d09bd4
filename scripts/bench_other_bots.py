"""Plays the bots of Tic-Tac-Toe, Four in a Row and chess, and checks their targets.

Run it from the repository with `python -m scripts.bench_other_bots`. It needs Stockfish, is
seeded, and exits with 1 if a target is missed.
"""

import random
import shutil
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from bots.engines import Tools, Turn, engine_for
from bots.levels import LEVELS
from bots.solver.storage import TableFile
from games.rules import RULES

ANSWER_LIMIT_S = 1.0
# A chess game that has lasted this long counts as drawn.
LONGEST_PLIES = 300
STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
TOOLS = Tools(TableFile(Path(), 0), STOCKFISH)
_STEPS = (("easy", "random"), ("medium", "easy"), ("hard", "medium"))
# A game, a player, its opponent, how many games, and the least share of the points.
TARGETS = (
    *(("ttt.1", *step, 400, 0.52) for step in _STEPS),
    *(("four_in_a_row.1", *step, 40, 0.62) for step in _STEPS),
    ("four_in_a_row.1", "hard", "depth-6", 100, 0.9),
    *(("chess.1", *step, 20, 0.62) for step in _STEPS),
)

answers_s: dict[tuple[str, str], list[float]] = defaultdict(list)


def _has_line(discs: int) -> bool:
    pairs = ((discs & discs >> step, step) for step in (1, 6, 7, 8))
    return any(pair & pair >> 2 * step for pair, step in pairs)


def _plain_value(mine: int, filled: int, column: int, plies: int, alpha: int, beta: int) -> int:
    """Of a disc in that column, by alpha-beta on wins and losses alone."""
    cell = (filled + (1 << 7 * column)) & ~filled
    if _has_line(mine | cell):
        return plies
    theirs, filled = mine ^ filled, filled | cell
    columns = [each for each in (3, 2, 4, 1, 5, 0, 6) if not filled >> 7 * each + 5 & 1]
    if plies == 1 or not columns:
        return 0
    for each in columns:
        beta = min(beta, -_plain_value(theirs, filled, each, plies - 1, -beta, -alpha))
        if beta <= alpha:
            break
    return beta


def plain_column(moves: list[str], legal: list[str], rng: random.Random) -> str:
    """Six discs ahead. It shares no code with the bot."""
    mine = filled = 0
    for move in moves:
        mine, filled = mine ^ filled, filled | filled + (1 << 7 * (int(move) - 1))
    best, chosen = -7, legal[0]
    for move in rng.sample(legal, len(legal)):
        if (value := _plain_value(mine, filled, int(move) - 1, 6, best, 7)) > best:
            best, chosen = value, move
    return chosen


def match(key: str, name: str, opponent: str, games: int) -> Counter[int | None]:
    """The games by winner, 0 being `name`. The first move alternates."""
    rules, rng = RULES[key], random.Random(f"{key} {name} {opponent}")
    winners = Counter[int | None]()
    for number in range(games):
        position, moves = rules.start(1 if number % 2 else 0), list[str]()
        while (seat := rules.turn(position)) is not None and len(moves) < LONGEST_PLIES:
            legal = list(rules.legal_moves(position))
            moves.append(_move(key, (name, opponent)[seat], moves, legal, rng))
            position = rules.play(position, moves[-1]).position
        outcome = rules.outcome(position)
        winners[outcome.winner if outcome else None] += 1
    return winners


def _move(key: str, who: str, moves: list[str], legal: list[str], rng: random.Random) -> str:
    if who == "random":
        return rng.choice(legal)
    if who == "depth-6":
        return plain_column(moves, legal, rng)
    engine, started_s = engine_for(key), time.perf_counter()
    move = engine.choose_move(Turn(key, 0, tuple(moves), LEVELS[who][0]), TOOLS, rng)
    answers_s[key, who].append(time.perf_counter() - started_s)
    return move


def main() -> int:
    missed = False
    for key, name, opponent, games, least in TARGETS:
        won, drawn, lost = map(match(key, name, opponent, games).__getitem__, (0, None, 1))
        score = (won + drawn / 2) / games
        missed |= score < least
        print(f"{key}, {name} against {opponent}: {won}-{drawn}-{lost}, {score:.1%}", end="")
        print(f", target {least:.0%} {'met' if score >= least else 'MISSED'}", flush=True)
    for (key, level), times_s in answers_s.items():
        missed |= max(times_s) > ANSWER_LIMIT_S
        print(f"{key}, {level}: slowest answer {max(times_s) * 1000:.0f} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

"""Sorts each level's mistakes by kind, beside those of a strong bot that often moves at random.

Run it from the repository with `python -m scripts.bench_mistakes`. It is seeded.
"""

import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from bots.choice import choose_pit
from bots.levels import LEVELS, draw_strength
from bots.rows import pack, play, stones_in_row
from bots.solver.exact import Solver, legal_pits
from bots.solver.storage import TableFile
from bots.solver.tables import solver_for
from games.rules.mangala import MANGALA, Position

GAMES = 600
JUDGED_STONES, MISTAKE_STONES, LARGE_STONES = 24, 4, 8
KINDS = ("missed gain", "greedy", "missed threat", "too deep to see")
SIZES = ("small", "large")

Chooser = Callable[[Position, random.Random], int]


def _best_turn(mine: int, theirs: int) -> int:
    """The most that one whole turn wins."""
    outcomes = (play(mine, theirs, pit) for pit in legal_pits(mine))
    return max((g + (_best_turn(m, t) if again else 0) for m, t, g, again in outcomes), default=0)


def _gain_and_threat(mine: int, theirs: int, pit: int) -> tuple[int, int]:
    mine, theirs, gain, again = play(mine, theirs, pit)
    return gain, 0 if again else _best_turn(theirs, mine)


def facts_of_move(solver: Solver, mine: int, theirs: int, pit: int) -> list[str]:
    """Its kind if it is a mistake, and whether the best move was a capture that it passed up."""
    value, pits = solver.solve(mine, theirs)
    gain, threat = _gain_and_threat(mine, theirs, pit)
    best_gain, best_threat = max(_gain_and_threat(mine, theirs, each) for each in pits)
    facts = ["move"]
    if best_gain > 1:
        size = SIZES[best_gain >= LARGE_STONES]
        facts += [size] + [f"missed {size}"] * (gain < best_gain and pit not in pits)
    if solver.reaches(mine, theirs, pit, value - MISTAKE_STONES + 1):
        return facts
    if gain != best_gain:
        return [*facts, "mistake", "missed gain" if gain < best_gain else "greedy"]
    return [*facts, "mistake", "missed threat" if threat > best_threat else "too deep to see"]


def tally(solver: Solver, choose: Chooser, games: int = GAMES) -> Counter[str]:
    """In games against itself."""
    rng, found = random.Random(1), Counter[str]()
    for _ in range(games):
        position = MANGALA.start(0)
        while position.side is not None:
            pit, (mine, theirs) = choose(position, rng), pack(position.board, position.side)
            if stones_in_row(mine + theirs) <= JUDGED_STONES and len(legal_pits(mine)) > 1:
                found.update(facts_of_move(solver, mine, theirs, pit - 1))
            position = MANGALA.play(position, str(pit)).position
    return found


def bot(level: str) -> Chooser:
    return lambda at, rng: choose_pit(at.board, at.side or 0, draw_strength(level, rng), rng)


def noisy(position: Position, rng: random.Random) -> int:
    if rng.random() < 0.3:
        return int(rng.choice(MANGALA.legal_moves(position)))
    return choose_pit(position.board, position.side or 0, LEVELS["5"][0], rng)


def main() -> None:
    solver = solver_for(TableFile(Path(), 0))
    shares = [("mistake", "move"), *((kind, "mistake") for kind in KINDS)]
    shares += [(f"missed {size}", size) for size in SIZES]
    print("level", *(part for part, _ in shares), sep=" | ")
    for name, choose in (*((each, bot(each)) for each in [*LEVELS][:6]), ("noise", noisy)):
        found = tally(solver, choose)
        cells = (f"{found[part] / max(1, found[whole]):.1%}" for part, whole in shares)
        print(name, *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()

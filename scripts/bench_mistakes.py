"""Sorts each level's mistakes by kind, beside those of a strong bot that often moves at random.

Run it from the repository with `python -m scripts.bench_mistakes`. It is seeded.
"""

import random
from collections import Counter
from collections.abc import Callable

from bots.choice import choose_pit
from bots.levels import LEVELS, draw_strength
from bots.rows import PITS, pack, play, stones_in_pit
from bots.search import STONE, search
from games.rules.mangala import MANGALA, Position
from scripts.bench_bots import RUNGS

GAMES = 40
MISTAKE_STONES = 4
JUDGE_NODES = 30_000
KINDS = ("missed gain", "greedy", "missed threat", "too deep to see", "senseless")

Chooser = Callable[[Position, random.Random], int]


def _pits(row: int) -> list[int]:
    return [pit for pit in range(PITS) if stones_in_pit(row, pit)]


def _best_turn(mine: int, theirs: int) -> int:
    """The most that one whole turn wins."""
    outcomes = (play(mine, theirs, pit) for pit in _pits(mine))
    return max((g + (_best_turn(m, t) if again else 0) for m, t, g, again in outcomes), default=0)


def _gain_and_threat(mine: int, theirs: int, pit: int) -> tuple[int, int]:
    mine, theirs, gain, again = play(mine, theirs, pit)
    return gain, 0 if again else _best_turn(theirs, mine)


def kind_of_mistake(position: Position, pit: int) -> str | None:
    """A senseless move wins less than the best one, and lets the opponent win more too."""
    assert position.side is not None
    mine, theirs = pack(position.board, position.side)
    values = {p: search(mine, theirs, {p: 0}, 10, JUDGE_NODES).value for p in _pits(mine)}
    best = max(values, key=values.__getitem__)
    if values[best] - values[pit] < MISTAKE_STONES * STONE:
        return None
    (gain, threat), (best_gain, best_threat) = (
        _gain_and_threat(mine, theirs, each) for each in (pit, best)
    )
    if gain < best_gain:
        return "senseless" if threat > best_threat else "missed gain"
    if gain > best_gain:
        return "greedy"
    return "missed threat" if threat > best_threat else "too deep to see"


def mistakes(choose: Chooser, games: int) -> Counter[str | None]:
    """In games against itself."""
    rng, found = random.Random(1), Counter[str | None]()
    for _ in range(games):
        position = MANGALA.start(0)
        while position.side is not None:
            pit = choose(position, rng)
            found[kind_of_mistake(position, pit - 1)] += 1
            position = MANGALA.play(position, str(pit)).position
    return found


def bot(level: str) -> Chooser:
    return lambda at, rng: choose_pit(at.board, at.side or 0, draw_strength(level, rng), rng)


def noisy(position: Position, rng: random.Random) -> int:
    if rng.random() < 0.3:
        return int(rng.choice(MANGALA.legal_moves(position)))
    return choose_pit(position.board, position.side or 0, LEVELS["6"][0], rng)


def main() -> None:
    print("level", "moves that are mistakes", *KINDS, sep=" | ")
    for name, choose in (*((level, bot(level)) for level in RUNGS), ("noise", noisy)):
        found = mistakes(choose, GAMES)
        wrong = found.total() - found[None]
        shares = (f"{found[kind] / max(1, wrong):.0%}" for kind in KINDS)
        print(name, f"{wrong / found.total():.1%}", *shares, sep=" | ", flush=True)


if __name__ == "__main__":
    main()

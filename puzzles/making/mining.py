"""Finds puzzles in games between the ladder's bots, and picks a balanced collection."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from bots.choice import choose_pit
from bots.levels import draw_strength
from bots.solver.exact import Solver
from games.positions import with_mover
from games.rules.mangala import MANGALA, STONES, Position
from puzzles.making.judging import LEVEL_6_RATING, is_greedy, judged
from puzzles.making.lines import refuted, solution
from puzzles.puzzle import Puzzle

# Those that err as people do. Each plays itself, since a lopsided game holds no puzzle.
LEVELS = ("easy", "medium", "4")
# Played by lot, or the stronger bots would repeat their games.
OPENING_PLIES = 4
FEWEST_IN_PLAY, MOST_IN_PLAY = 6, 30
BAND = 150
GREEDY_SHARE, DRAW_SHARE = 0.45, 0.3


def found_in_game(solver: Solver, rng: random.Random) -> Iterator[Puzzle]:
    level = rng.choice(LEVELS)
    strengths = [draw_strength(level, rng) for _ in range(2)]
    position = MANGALA.start(0)
    for _ in range(OPENING_PLIES):
        position = MANGALA.play(position, rng.choice(MANGALA.legal_moves(position))).position
    solver.age()
    while (side := position.side) is not None:
        stores = MANGALA.score(position)
        undecided = max(stores) <= STONES // 2
        if undecided and FEWEST_IN_PLAY <= STONES - sum(stores) <= MOST_IN_PLAY:
            line = solution(solver, with_mover(position, 0).board)
            if line and (puzzle := judged(line)):
                yield puzzle
        pit = choose_pit(position.board, side, strengths[side], rng)
        position = MANGALA.play(position, str(pit)).position


def chosen(solver: Solver, found: Iterable[Puzzle], count: int) -> list[Puzzle]:
    """Takes turns between every theme in every band of ratings, so that what is rare comes first.

    None starts where another starts or passes, whatever their stores.
    """
    turns, ranked = Counter[tuple[str, int]](), list[tuple[int, int, Puzzle]]()
    for puzzle in found:
        kinds = [(theme, min(puzzle.rating, LEVEL_6_RATING) // BAND) for theme in puzzle.themes]
        turns.update(kinds)
        ranked.append((min(turns[kind] for kind in kinds), len(ranked), puzzle))
    kept, used = list[Puzzle](), Counter[str]()
    starts, passed = set[tuple[int, ...]](), set[tuple[int, ...]]()
    room = {"greedy": GREEDY_SHARE * count, "draw": DRAW_SHARE * count}
    for *_, puzzle in sorted(ranked):
        takes = ["greedy"] * is_greedy(puzzle) + ["draw"] * (puzzle.goal == "draw")
        pits = [_pits(before) for before, _ in puzzle.walk() if before.side == 0]
        new = pits[0] not in passed and starts.isdisjoint(pits)
        if len(kept) < count and new and all(used[each] < room[each] for each in takes):
            kept.append(puzzle)
            starts.add(pits[0])
            passed.update(pits)
            used.update(takes)
    # Neighbours that look alike compress better.
    kept.sort(key=lambda each: (each.themes, each.goal, each.rating, each.board))
    return [refuted(solver, each) for each in kept]


def _pits(position: Position) -> tuple[int, ...]:
    return position.board[:6] + position.board[7:13]

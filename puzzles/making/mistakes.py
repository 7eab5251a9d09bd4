"""Turns a player's mistakes into puzzles of one move."""

from contextlib import suppress

from bots.solver.exact import Solver, UnfinishedError
from games.rules.mangala import MANGALA, Position
from games.rules.protocol import Json
from puzzles.making.judging import SEEN_PLIES, depth_needed
from puzzles.making.lines import LEAST, refutations, values
from puzzles.puzzle import Goal, Puzzle, Step

NODES = 2_500_000
MOST, LEAST_COST = 5, 4


def from_mistakes(solver: Solver, turns: list[tuple[tuple[int, ...], str]]) -> list[Json]:
    """`turns` are the player's boards, as seat 0's, and their moves.

    It solves from the end backwards, for as far as its nodes reach, and prefers what is plain.
    """
    found = []
    solver.age()
    with suppress(UnfinishedError), solver.node_limit(NODES):
        for number, (board, played) in reversed([*enumerate(turns)]):
            position = Position(board, 0)
            worth = values(solver, position) if len(MANGALA.legal_moves(position)) > 1 else {}
            if worth and (task := _task(worth, played)):
                goal, right = task
                step = Step(right, "", refutations(solver, position, right))
                entry = {"played": played, "puzzle": Puzzle(board, goal, (step,)).stored()}
                hidden = depth_needed(position, right, played) > SEEN_PLIES // 2
                found.append((hidden, worth[played] - max(worth.values()), number, entry))
    return [entry for *_, entry in sorted(sorted(found)[:MOST], key=lambda each: each[2])]


def _task(worth: dict[str, int], played: str) -> tuple[Goal, str] | None:
    """The goal that the move missed, and every move that achieves it, the best first."""
    best = max(worth.values())
    goal: Goal = next((g for g, least in LEAST.items() if worth[played] < least <= best), "best")
    if goal == "best" and best - worth[played] < LEAST_COST:
        return None
    right = (move for move, value in worth.items() if value >= LEAST.get(goal, best))
    return goal, "".join(sorted(right, key=lambda move: -worth[move]))

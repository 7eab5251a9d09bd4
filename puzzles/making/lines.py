"""A position's solution and the refutations of its wrong moves, from exact values alone."""

from bots.rows import pack, play
from bots.solver.exact import Solver, legal_pits
from bots.solver.perfect import store_lead
from games.rules.mangala import MANGALA, STONES, Position
from games.tactics import captured
from puzzles.puzzle import Goal, Puzzle, Refutation, Step

# The final store difference that each goal needs.
LEAST: dict[Goal, int] = {"win": 2, "draw": 0}
# A refutation is no longer than this, unless nothing has been lost by then.
LONGEST_REFUTATION = 9


def values(solver: Solver, position: Position) -> dict[str, int]:
    """By move, the final store difference for whoever makes it."""
    assert position.side is not None
    mine, theirs = pack(position.board, position.side)
    found, lead = {}, store_lead(position.board, position.side)
    for pit in legal_pits(mine):
        my_next, their_next, gain, again = play(mine, theirs, pit)
        rest = solver.value(my_next, their_next) if again else -solver.value(their_next, my_next)
        found[str(pit + 1)] = lead + gain + rest
    return found


def moves_reaching(solver: Solver, position: Position, goal: Goal) -> str:
    needed = LEAST[goal] - store_lead(position.board, 0)
    return "".join(str(pit + 1) for pit in solver.pits_reaching(*pack(position.board, 0), needed))


def best_move(solver: Solver, position: Position) -> str:
    """Of the moves that keep the value, the one that a person would see first."""
    assert position.side is not None
    mine, theirs = pack(position.board, position.side)
    _, pits = solver.solve(mine, theirs)
    return str(max(pits, key=lambda pit: (*play(mine, theirs, pit)[2:], pit)) + 1)


def solution(solver: Solver, board: tuple[int, ...]) -> Puzzle | None:
    """Without refutations. None unless exactly one of several moves wins, or else draws."""
    position = Position(board, 0)
    goal: Goal = "win" if moves_reaching(solver, position, "win") else "draw"
    steps: list[tuple[str, str, bool]] = []
    while position.side == 0 and len(right := moves_reaching(solver, position, goal)) == 1:
        forced, reply = len(MANGALA.legal_moves(position)) == 1, ""
        position = MANGALA.play(position, right).position
        while position.side == 1:
            reply += best_move(solver, position)
            position = MANGALA.play(position, reply[-1]).position
        steps.append((right, reply, forced))
    # A forced move is worth making only if it ends the game.
    while steps and steps[-1][2] and (position.side is not None or steps[-1][1]):
        steps.pop()
        position = Position(board, 0)
    if not steps or steps[0][2]:
        return None
    line = [Step(right, reply, ()) for right, reply, _ in steps[:-1]]
    return Puzzle(board, goal, (*line, Step(steps[-1][0], "", ())))


def refuted(solver: Solver, puzzle: Puzzle) -> Puzzle:
    positions = [before for before, _ in puzzle.walk() if before.side == 0]
    steps = (
        Step(step.right, step.reply, refutations(solver, position, step.right))
        for step, position in zip(puzzle.steps, positions, strict=True)
    )
    return Puzzle(puzzle.board, puzzle.goal, tuple(steps), puzzle.themes, puzzle.rating)


def refutations(solver: Solver, position: Position, right: str) -> tuple[Refutation, ...]:
    return tuple(
        Refutation(_punishment(solver, position, move), value)
        for move, value in values(solver, position).items()
        if move not in right
    )


def _punishment(solver: Solver, position: Position, move: str) -> str:
    """Best play until the game is decided, or else until the opponent has captured."""
    moves, turn_ends, took, turns = "", list[tuple[int, str]](), 0, 0
    while len(moves) < LONGEST_REFUTATION or not turn_ends:
        mover, moves = position.side, moves + (best_move(solver, position) if moves else move)
        played = MANGALA.play(position, moves[-1])
        position = played.position
        if position.side is None or MANGALA.score(position)[1] > STONES // 2:
            return moves
        took += captured(played) if mover == 1 else 0
        if (mover, position.side) == (1, 0):
            if took:
                # A later capture has to be clearly larger to be worth the wait.
                turn_ends.append((took - 2 * turns, moves))
            took, turns = 0, turns + 1
    return max(turn_ends, key=lambda each: each[0])[1]

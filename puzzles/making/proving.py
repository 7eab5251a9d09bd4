"""Checks a finished puzzle against the solver. It shares nothing else with what made it."""

from bots.rows import pack
from bots.solver.exact import Solver
from games.rules.mangala import MANGALA, Position
from games.rules.protocol import IllegalMoveError, replay
from puzzles.making.themes import themes_of
from puzzles.puzzle import Puzzle, Step


def fault_in(solver: Solver, puzzle: Puzzle) -> str | None:
    least, position = int(puzzle.goal == "win"), Position(puzzle.board, 0)
    solver.age()
    if len(MANGALA.legal_moves(position)) < 2:
        return "its first move is forced"
    if not least and _value(solver, position) > 0:
        return "it can be won"
    try:
        for number, step in enumerate(puzzle.steps, start=1):
            if fault := _fault_in_step(solver, position, step, least):
                return f"at step {number}, {fault}"
            position = _after(position, step.right + step.reply)
    except IllegalMoveError:
        return "it has an illegal move"
    return None if puzzle.themes == themes_of(puzzle) else "its themes are not its solution's"


def _fault_in_step(solver: Solver, position: Position, step: Step, least: int) -> str | None:
    if position.side != 0:
        return "it is not the solver's turn"
    worth = {m: _value(solver, _after(position, m)) for m in MANGALA.legal_moves(position)}
    if [move for move, value in worth.items() if value >= least] != [step.right]:
        return f"pit {step.right} is not the one move that achieves the goal"
    if _value(solver, _after(position, step.right + step.reply)) != worth.pop(step.right):
        return "the opponent's reply is not the best"
    claimed = {each.moves[0]: each.value for each in step.wrong}
    shown = {each.moves[0]: _value(solver, _after(position, each.moves)) for each in step.wrong}
    return None if claimed == shown == worth else "a refutation is missing or wrong"


def _after(position: Position, moves: str) -> Position:
    return replay(MANGALA, position, moves).position


def _value(solver: Solver, position: Position) -> int:
    """The final store difference for seat 0."""
    own, theirs = MANGALA.score(position)
    if position.side is None:
        return own - theirs
    rest = solver.value(*pack(position.board, position.side))
    return own - theirs + (-rest if position.side else rest)

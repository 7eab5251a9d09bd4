"""Judges every move of a strategy problem in advance, so that the page needs no server."""

from dataclasses import asdict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.mangala import ROWS, Position
from games.rules.protocol import Json
from games.tactics import Turn, biggest_capture, biggest_sweep, sow, turns
from tutorial.strategy import Problem


def right_pits(problem: Problem) -> list[int]:
    """Those that meet the aim best."""
    merits = {pit: _merit(problem, pit) for pit in problem.values}
    return [pit for pit, merit in merits.items() if merit == max(merits.values())]


def _merit(problem: Problem, pit: int) -> int:
    position = problem.asked
    after = sow(position, pit).after
    match problem.idea.aim:
        case "extra_turn":
            return after.side == position.side
        case "longest_chain":
            return max(len(turn.pits) for turn in turns(position, pit))
        case "biggest_capture":
            return _captured(biggest_capture(position, pit))
        case "sure_capture":
            return _escape(after) is None
        case "defend":
            return -_captured(biggest_capture(after))
        case "empty_row":
            return biggest_sweep(position, pit) is not None
        case "keep_them_busy":
            return after.side is not None and biggest_sweep(after) is None
        case "best":
            return problem.values[pit]


def _captured(turn: Turn | None) -> int:
    return turn.captured if turn else 0


def _escape(position: Position) -> Turn | None:
    """The opponent's shortest turn that leaves the learner nothing to capture."""
    safe = [turn for turn in turns(position) if biggest_capture(turn.after) is None]
    return min(safe, key=lambda turn: len(turn.pits), default=None)


def _refutation(problem: Problem, pit: int) -> tuple[str, tuple[int, ...]]:
    """Why a move is wrong, and the opponent's pits that show it.

    Without words from here, the page says where the move ended.
    """
    aim, move = problem.idea.aim, sow(problem.asked, pit)
    if aim == "biggest_capture" and move.capture:
        counts = {"count": move.captured, "most": _captured(biggest_capture(problem.asked))}
        return _("That captures %(count)s, but you can capture %(most)s.") % counts, ()
    if aim == "longest_chain" and move.after.side == 0:
        return _("That is an extra turn, but it makes the chain shorter."), ()
    if aim == "sure_capture" and (reply := _escape(move.after)):
        return _("After this answer, you have nothing to capture."), reply.pits
    if aim == "defend" and (reply := biggest_capture(move.after)):
        return _("Now your opponent captures %(count)s.") % {"count": reply.captured}, reply.pits
    if aim == "keep_them_busy" and (reply := biggest_sweep(move.after)) and reply.sweep:
        text = _("Now your opponent empties their row and takes your last %(count)s.")
        return text % {"count": reply.sweep.stones}, reply.pits
    return "", ()


def _answer(problem: Problem, pit: int) -> Json:
    why, reply = _refutation(problem, pit)
    lost = problem.values[problem.best_pit] - problem.values[pit]
    cost = ngettext(
        "With best play, it costs %(count)s stone.",
        "With best play, it costs %(count)s stones.",
        lost,
    )
    return {"why": why, "reply": reply, "cost": cost % {"count": lost}}


def _proof(problem: Problem) -> str:
    """What the solver says of the right move."""
    best, *others = sorted(problem.values.values(), reverse=True)
    if not others:
        return ""
    if best > 0 >= others[0]:
        return _("No other move wins against best play.")
    if best == 0 > others[0]:
        return _("Every other move loses to best play.")
    return _("No other move is as good.")


def numbers_of(problem: Problem) -> dict[str, int]:
    """For the placeholders of an idea's texts."""
    position, pit = problem.asked, problem.best_pit
    numbers = {"pit": pit, "lifted": position.board[pit - 1]}
    if (finish := biggest_sweep(position, pit)) and finish.sweep:
        numbers["count"] = finish.sweep.stones
    elif capture := biggest_capture(position, pit):
        numbers["count"] = capture.captured
    threat = biggest_capture(Position(position.board, 1), sowings=1)
    if threat and threat.capture:
        target = next(hole for hole in threat.capture.holes if hole in ROWS[0])
        numbers |= {"target": target + 1, "threat": threat.captured}
    return numbers


def step_view(problem: Problem) -> Json:
    """In the shape of a rule lesson's step, with an answer to each wrong pit."""
    idea, numbers, right = problem.idea, numbers_of(problem), right_pits(problem)
    return {
        "position": asdict(problem.position),
        "goal": idea.aim,
        "task": str(idea.task) % numbers,
        "praise": str(idea.praise) % numbers,
        "proof": _proof(problem),
        "tip": str(idea.tip),
        "target": None,
        "opponent_pit": problem.opponent_pit,
        "wrong": {pit: _answer(problem, pit) for pit in problem.values if pit not in right},
    }

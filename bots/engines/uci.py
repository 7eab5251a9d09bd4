"""Chess, by any UCI engine. A low level offers it only the few moves that a child would see."""

import random
import threading
from dataclasses import dataclass

import chess
import chess.engine

from bots.engines import EngineError, Tools, Turn
from bots.levels import level_of

THINKS_S = 0.5
# Beyond that, and for its start. After it the engine counts as hung.
PATIENCE_S = 5.0
# What a capture or a check adds to a move's chance of being noticed.
EYE_CATCHING = 0.35


@dataclass(frozen=True)
class Skill:
    plies: int
    notices: float


# An engine's own weakest setting is still far too strong for a child, and not all have one.
SKILLS = {
    "easy": Skill(plies=1, notices=0.1),
    "medium": Skill(plies=2, notices=0.5),
    "hard": Skill(plies=10, notices=1),
}

_running: dict[str, chess.engine.SimpleEngine] = {}


def choose_move(turn: Turn, tools: Tools, rng: random.Random) -> str:
    if tools.chess_engine is None:
        raise EngineError("no chess engine is installed")
    board, skill = chess.Board(), SKILLS[level_of(turn.strength)]
    for move in turn.moves:
        board.push_uci(move)
    legal = list(board.legal_moves)
    seen = [move for move in legal if rng.random() < _chance(board, move, skill)]
    seen = seen or [rng.choice(legal)]
    limit = chess.engine.Limit(depth=skill.plies, time=THINKS_S)
    try:
        found = _engine(tools.chess_engine).play(board, limit, root_moves=seen).move
    except (OSError, chess.engine.EngineError) as error:  # a timeout is an OSError
        stop()
        raise EngineError(f"the chess engine failed: {error!r}") from None
    if found is None or found not in legal:
        stop()
        raise EngineError("the chess engine gave no move")
    return found.uci()


def _chance(board: chess.Board, move: chess.Move, skill: Skill) -> float:
    if board.fullmove_number == 1:
        return min(skill.notices, 0.3)  # or an engine would open every game alike
    catching = board.is_capture(move) or board.gives_check(move) or move.promotion
    return skill.notices + (EYE_CATCHING if catching else 0)


def _engine(command: str) -> chess.engine.SimpleEngine:
    """Kept for the next move, since its start costs more than most moves do."""
    if command not in _running:
        _running[command] = chess.engine.SimpleEngine.popen_uci(command, timeout=PATIENCE_S)
    return _running[command]


def _stop_at_exit() -> None:
    """Python waits for python-chess's thread before it runs anything of `atexit`."""
    threading.main_thread().join()
    stop()


def stop() -> None:
    while _running:
        _running.popitem()[1].close()


threading.Thread(target=_stop_at_exit, daemon=True).start()

"""What runs in a thinking process. The server imports this without loading numba."""

import random
import signal
import sys

from bots.analysis.appraisal import Appraisal
from bots.engines import Tools, Turn, engine_for
from bots.offline import OfflineGame
from bots.review.findings import Study
from bots.solver.storage import TableFile
from live.workers import be_nicer, follow_server

REVIEW_MEMORY_BITS = 23


def prepare() -> None:
    follow_server()
    from bots.choice import warm_up

    warm_up()
    engine_for("four_in_a_row.1")
    be_nicer(5)


def prepare_chess() -> None:
    follow_server()
    be_nicer(5)


def prepare_reviews() -> None:
    follow_server()
    be_nicer(10)


def prepare_table(file: TableFile) -> None:
    """Importing the solver also compiles it, so that no player has to wait for that."""
    follow_server()
    be_nicer(10)
    from bots.solver.tables import ensure

    # Unlike the default, this lets an unfinished draft be removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        ensure(file)
    except (OSError, MemoryError) as error:
        sys.exit(f"Can't build {file.path}: {getattr(error, 'strerror', 'not enough memory')}.")


def think(turn: Turn, tools: Tools) -> str:
    return engine_for(turn.rules_key).choose_move(turn, tools, random.Random())


def is_the_bots_play(game: OfflineGame) -> bool:
    from bots.choice import choose_pit

    return game.has_the_moves_of(choose_pit)


def review(study: Study, file: TableFile) -> Study:
    from bots.review.analysis import advance
    from bots.solver.tables import solver_for

    return advance(study, solver_for(file, REVIEW_MEMORY_BITS))


def appraise(appraisal: Appraisal, file: TableFile) -> Appraisal:
    from bots.analysis.appraising import advance
    from bots.solver.tables import solver_for

    return advance(appraisal, solver_for(file, REVIEW_MEMORY_BITS))


def match_solver(moves: str, file: TableFile) -> list[tuple[int, int]]:
    from bots.review.matching import best_choices
    from bots.solver.tables import solver_for

    return best_choices(moves, solver_for(file, REVIEW_MEMORY_BITS))

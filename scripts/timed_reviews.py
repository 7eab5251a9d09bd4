"""Reviews the games on its input, one a line, and answers each with a line of figures.

`bench_solver` runs it on this code and on the last release's, so it uses only what both have.
"""

import json
import sys
import time
from pathlib import Path

from bots.review.analysis import advance
from bots.review.findings import Study
from bots.review.verdicts import turning_point, verdicts
from bots.solver.book import EXACT_STONES
from bots.solver.exact import Solver
from bots.solver.storage import TableFile
from bots.solver.tables import mapped
from games.rules.mangala import STONES, STORES


def figures(moves: str, solver: Solver) -> dict[str, object]:
    study, started_s, first_s = Study(moves), time.process_time(), 0.0
    while (stage := study.stage.name) != "DONE":
        advance(study, solver)
        whole_s = time.process_time() - started_s
        first_s = whole_s if stage == "FIRST_LOOK" else first_s
    found = verdicts(study)
    point = turning_point(study, found)
    estimated = [
        STONES - sum(position.board[store] for store in STORES)
        for position, verdict in zip(study.positions(), reversed(found), strict=True)
        if not verdict.exact
    ]
    return {
        "first_s": first_s,
        "whole_s": whole_s,
        "positions": len(found),
        "exact": len(found) - len(estimated),
        "missed": sum(stones <= EXACT_STONES for stones in estimated),
        "proved": point and point.exact,
    }


def main(folder: str, stones: str, memory_bits: str) -> None:
    table = mapped(TableFile(Path(folder), int(stones)))
    assert table is not None
    table.sum()  # maps every page, as a worker that has been running has
    solver = Solver(table, int(memory_bits))
    for moves in sys.stdin:
        print(json.dumps(figures(moves.strip(), solver)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

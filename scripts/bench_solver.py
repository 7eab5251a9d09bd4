"""Measures the solver, Perfect and the review, and checks their targets.

Run it from the repository with `python -m scripts.bench_solver [PART ...]`. It builds a table in a
temporary folder, and exits with 1 if a target is missed.
"""

import argparse
import io
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from bots.choice import choose_pit
from bots.levels import draw_strength
from bots.review.analysis import ESTIMATE_TURNS
from bots.rows import pack
from bots.solver.book import EXACT_STONES
from bots.solver.bounds import NODES
from bots.solver.endgames import EndgameTable
from bots.solver.estimates import move_estimates
from bots.solver.exact import Solver
from bots.solver.perfect import perfect_pit, store_lead
from bots.solver.storage import TableFile
from bots.solver.tables import ensure, mapped
from bots.worker import REVIEW_MEMORY_BITS
from games.rules.mangala import STONES, STORES, Position
from games.rules.protocol import SEATS, other
from scripts.bench_bots import REFERENCES, Player, lead, play_game
from scripts.plain_search import plain_bound

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "87e3032"
CASES = ROOT / "tests" / "cases" / "solved.jsonl"
# What was measured, and whether it meets its target, if it has one.
Figures = Iterator[tuple[str, bool | None]]


def in_play(board: tuple[int, ...]) -> int:
    return STONES - sum(board[store] for store in STORES)


def cases(fewest: int, most: int) -> list[dict[str, Any]]:
    every = map(json.loads, CASES.read_text().splitlines())
    return [case for case in every if fewest <= in_play(case["board"]) <= most]


def warm_solver(table: EndgameTable, memory_bits: int = 22) -> Solver:
    """It knows nothing, but the system has already handed over its pages."""
    solver = Solver(table, memory_bits)
    solver.memory.fill(0)
    return solver


def speed(table: EndgameTable) -> Figures:
    """The proof of each value, by the compiled search and by the same source interpreted."""
    compiled, plain = warm_solver(table), warm_solver(table)
    interpret, memory, counters = plain_bound(), plain.memory.tolist(), plain.counters.tolist()
    compiled_s = plain_s = 0.0
    for case in cases(29, 32):
        rows = pack(case["board"], case["side"])
        value = case["value"] - store_lead(case["board"], case["side"])
        for goal in (value, value + 2):
            started_s = time.perf_counter()
            found = compiled.bound(*rows, goal)
            between_s = time.perf_counter()
            same = interpret(*rows, goal, table.data, memory, counters) == found
            compiled_s += between_s - started_s
            plain_s += time.perf_counter() - between_s
            if not same or counters[NODES] != compiled.nodes:
                raise RuntimeError("the two searches differ")
    yield f"compiled: {compiled.nodes / compiled_s:,.0f} nodes a second of {compiled.nodes:,}", None
    yield f"plain Python: {compiled.nodes / plain_s:,.0f} nodes a second", None
    yield f"ratio: {plain_s / compiled_s:.0f}, at least 50", plain_s / compiled_s >= 50


def solving(table: EndgameTable) -> Figures:
    for fewest in (25, 29, 33, 37):
        times_s, right = [], True
        for case in cases(fewest, fewest + 3):
            solver, started_s = warm_solver(table, 24), time.perf_counter()
            value, pits = solver.solve(*pack(case["board"], case["side"]))
            times_s.append(time.perf_counter() - started_s)
            value += store_lead(case["board"], case["side"])
            right &= (value, [pit + 1 for pit in pits]) == (case["value"], case["best"])
        spread = f"median {statistics.median(times_s):.3f} s, slowest {max(times_s):.2f} s"
        yield f"{fewest}-{fewest + 3} stones, {len(times_s)} positions: {spread}, all right", right
    errors = [
        abs(store_lead(case["board"], case["side"]) + max(looks.values()) - case["value"])
        for case in cases(33, STONES)
        for looks in [move_estimates(*pack(case["board"], case["side"]), ESTIMATE_TURNS)]
    ]
    yield f"estimates above 32 stones miss by {statistics.mean(errors):.1f} on average", None


def player(name: str, solver: Solver, rng: random.Random, answers_s: list[float]) -> Player:
    if name in REFERENCES:
        return partial(REFERENCES[name], rng=rng)
    strength = draw_strength(name, rng)

    def move(position: Position) -> str:
        assert position.side is not None
        if name != "perfect":
            return str(choose_pit(position.board, position.side, strength, rng))
        started_s = time.perf_counter()
        pit = perfect_pit(solver, position.board, position.side, rng)
        answers_s.append(time.perf_counter() - started_s)
        return str(pit)

    return move


def perfect(table: EndgameTable) -> Figures:
    solver, rng = Solver(table), random.Random(1)
    every_s: list[list[float]] = []
    for opponent, games in (("depth-6", 200), ("hard", 50), ("perfect", 50)):
        leads, played = [], set()
        for game in range(games):
            seat = SEATS[game % 2]
            every_s.append([])
            moves, end = play_game(
                {
                    seat: player("perfect", solver, rng, every_s[-1]),
                    other(seat): player(opponent, solver, rng, []),
                }
            )
            leads.append(lead(end, seat))
            played.add(moves)
        won, lost = sum(n > 0 for n in leads), sum(n < 0 for n in leads)
        tally = f"{won}-{games - won - lost}-{lost} in {len(played)} different games"
        yield f"against {opponent}: {tally}", not lost and (opponent != "depth-6" or won >= 180)
    answers_s = sorted(answer_s for game_s in every_s for answer_s in game_s)
    most_s = answers_s[len(answers_s) * 99 // 100]
    spread = f"99% within {most_s * 1000:.0f} ms, slowest {answers_s[-1] * 1000:.0f} ms"
    yield f"{len(answers_s):,} answers: {spread}", most_s <= 1
    longest_s = max(map(sum, every_s))
    yield f"most thought in one game: {longest_s:.2f} s of 180", longest_s < 180


@contextmanager
def reviewer(source: Path, file: TableFile) -> Iterator[Callable[[str], dict[str, Any]]]:
    """A process that reviews with the code in `source`, and knows nothing from the games."""
    arguments = [str(each) for each in (file.folder, file.stones, REVIEW_MEMORY_BITS)]
    with subprocess.Popen(
        [sys.executable, ROOT / "scripts" / "timed_reviews.py", *arguments],
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def ask(moves: str) -> dict[str, Any]:
            assert process.stdout is not None
            print(moves, file=process.stdin, flush=True)
            return dict(json.loads(process.stdout.readline()))

        yield ask


def review(table: EndgameTable, file: TableFile) -> Figures:
    released = file.folder / RELEASE
    packed = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    ZipFile(io.BytesIO(packed)).extractall(released)
    solver, rng = Solver(table), random.Random(1)
    names = [*REFERENCES, "easy", "medium", "hard", "perfect"]
    games = [
        play_game({seat: player(rng.choice(names), solver, rng, []) for seat in SEATS})[0]
        for _ in range(50)
    ]
    # In turns, so that a change in the machine's speed falls on both alike.
    with reviewer(ROOT, file) as ours, reviewer(released, file) as theirs:
        now, before = zip(*((ours(moves), theirs(moves)) for moves in games), strict=True)
    whole_s, before_s = ([each["whole_s"] for each in run] for run in (now, before))
    median_s, was_s = statistics.median(whole_s), statistics.median(before_s)
    yield f"first look: median {statistics.median(each['first_s'] for each in now):.2f} s", None
    yield f"whole review: median {median_s:.1f} s, slowest {max(whole_s):.1f} s", median_s <= 10
    yield f"÷ {RELEASE}'s median of {was_s:.1f} s: {median_s / was_s:.2f}", median_s <= was_s / 2
    counts = ("missed", "exact", "positions")
    missed, exact, positions = (sum(each[key] for each in now) for key in counts)
    yield f"not exact with up to {EXACT_STONES} stones: {missed}", missed == 0
    share, was = exact / positions, sum(each["exact"] for each in before) / positions
    yield f"exact: {exact:,} of {positions:,}, {share:.1%} ({RELEASE}: {was:.1%})", share >= 0.99
    changed = [each["proved"] for each in now if each["proved"] is not None]
    yield f"deciding move proved in {sum(changed)} of the {len(changed)} games with one", None


PARTS = ("speed", "solving", "perfect", "review")


def measure(folder: Path, parts: list[str]) -> Figures:
    file, started_s = TableFile(folder, 20), time.perf_counter()
    ensure(file)
    built_s, size = time.perf_counter() - started_s, file.path.stat().st_size
    yield f"table: {built_s:.0f} s, {size / 1e6:.0f} MB", built_s <= 120 and size <= 256e6
    table = mapped(file)
    assert table is not None
    table.sum()  # maps every page, as a worker that has been running has
    figures = (speed(table), solving(table), perfect(table), review(table, file))
    for part in parts:
        for text, met in figures[PARTS.index(part)]:
            yield f"{part}: {text}", met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or [*PARTS]
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for text, met in measure(Path(folder), parts):
            print(text + {None: "", True: " (met)", False: " (MISSED)"}[met], flush=True)
            missed |= met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

import itertools
import random

import pytest

from bots.rows import pack
from bots.solver.endgames import compute
from bots.solver.exact import Solver, UnfinishedError
from bots.solver.ranks import rank, rows_holding
from bots.solver.storage import table_bytes
from games.rules.mangala import MANGALA, START, Position
from scripts.plain_search import plain_bound
from tests.bots.positions import lead, minimax, random_positions, solved_cases, stones_in_play


def answer(solver, case):
    value, pits = solver.solve(*pack(case["board"], case["side"]))
    return value + lead(case["board"], case["side"]), [pit + 1 for pit in pits]


def test_ranks_number_the_positions_without_gaps_and_by_stones_in_play():
    ranks = [
        rank(mine, theirs)
        for stones in range(8)
        for own in range(stones + 1)
        for mine, theirs in itertools.product(rows_holding(own), rows_holding(stones - own))
    ]
    assert ranks == list(range(table_bytes(7)))
    assert rank(48, 0) == table_bytes(48) - 1


def test_the_table_agrees_with_minimax_on_the_plain_rules(solver):
    rng = random.Random(1)
    for _ in range(300):
        board = [0] * 14
        for hole in [rng.randrange(6), rng.randrange(7, 13)]:
            board[hole] += 1
        for hole in rng.choices([*range(6), *range(7, 13)], k=rng.randrange(6)):
            board[hole] += 1
        board[6] = 48 - sum(board)
        expected = minimax(Position(tuple(board), 0))
        assert board[6] + solver.table[rank(*pack(board, 0))] == expected


def test_a_search_without_a_table_agrees_with_the_table(solver):
    bare = Solver(compute(0), memory_bits=16)
    positions = [p for p in random_positions(30) if stones_in_play(p.board) <= 14]
    assert len(positions) > 200
    for position in positions:
        rows = pack(position.board, position.side)
        assert bare.value(*rows) == solver.table[rank(*rows)]


def test_a_memory_far_too_small_changes_no_answer(solver):
    forgetful = Solver(solver.table, memory_bits=6)
    for case in solved_cases(17, 22):
        assert answer(forgetful, case) == (case["value"], case["best"])


def test_a_search_cut_short_again_and_again_still_ends_right(solver):
    fresh, stops = Solver(solver.table, memory_bits=20), 0
    for case in solved_cases(23, 26):
        while True:
            try:
                with fresh.node_limit(2000):
                    assert answer(fresh, case) == (case["value"], case["best"])
                break
            except UnfinishedError:
                stops += 1
                fresh.age()
    assert stops > 20


def test_a_time_limit_stops_a_search_and_leaves_the_solver_sound(solver):
    with pytest.raises(UnfinishedError), solver.time_limit(0.05):
        solver.value(*pack(START, 0))
    for case in solved_cases(24, 24):
        assert answer(solver, case) == (case["value"], case["best"])


def ways_by_minimax(position, move, value):
    after = MANGALA.play(position, move).position
    kept = [
        m for m in MANGALA.legal_moves(after) if minimax(MANGALA.play(after, m).position) == value
    ]
    if after.side == position.side:
        return max(ways_by_minimax(after, following, value) for following in kept)
    return len(MANGALA.legal_moves(after)) - len(kept)


def test_counts_the_ways_to_go_wrong(solver):
    counts = set()
    for position in random_positions(60):
        if stones_in_play(position.board) <= 8:
            rows = pack(position.board, position.side)
            value, pits = solver.solve(*rows)
            for pit in pits:
                ways = ways_by_minimax(position, str(pit + 1), minimax(position))
                assert solver.ways_to_go_wrong(*rows, pit, value) == ways
                counts.add(ways)
    assert counts >= {0, 1, 2}


def test_the_benchmarks_plain_search_visits_the_same_nodes(solver):
    fresh, case = Solver(solver.table, memory_bits=12), solved_cases(24, 24)[0]
    rows, goal = (
        pack(case["board"], case["side"]),
        case["value"] - lead(case["board"], case["side"]),
    )
    memory, counters = fresh.memory.tolist(), fresh.counters.tolist()
    assert plain_bound()(*rows, goal, fresh.table.data, memory, counters) == fresh.bound(
        *rows, goal
    )
    assert (memory, counters) == (fresh.memory.tolist(), fresh.counters.tolist())

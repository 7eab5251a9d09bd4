import random
from functools import partial

import pytest

from bots.rows import pack, stones_in_row
from bots.solver.book import SHIPPED, Book, SortedMap, move_key, pack_pits, shipped_book
from bots.solver.book_making import (
    LIKELY_FROM_STONES,
    START_NODE,
    BookMaker,
    after,
    likely_positions,
)
from bots.solver.exact import legal_pits
from bots.solver.perfect import choices, perfect_pit
from bots.solver.proof import Prover, RefutedError
from bots.solver.ranks import rank
from games.rules.mangala import MANGALA, START
from scripts.bench_bots import lead as final_lead
from scripts.bench_bots import plain_move, play_game
from tests.bots.positions import lead, solved_cases, stones_in_play


def node_of(case):
    return *pack(case["board"], case["side"]), lead(case["board"], case["side"])


def test_the_book_fits_five_megabytes():
    assert SHIPPED.stat().st_size <= 5_000_000


def test_the_book_knows_the_first_moves_values_and_plays_the_one_that_holds():
    book = shipped_book()
    values = []
    for pit in range(6):
        (mine, theirs, ahead), again = after(START_NODE, pit)
        values.append((ahead + book.opening(mine, theirs)[0]) * (1 if again else -1))
    assert values == [-8, -8, -8, -2, 0, -2]
    assert (book.opening(*pack(START, 0)), book.pits(*START_NODE)) == ((0, 4), [4])


def test_the_books_values_agree_with_the_solved_cases():
    known = [(c, shipped_book().opening(*node_of(c)[:2])) for c in solved_cases()]
    known = [(case, opening) for case, opening in known if opening]
    assert len(known) >= 5
    for case, (value, pit) in known:
        assert (node_of(case)[2] + value, pit + 1 in case["best"]) == (case["value"], True)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seeded_sample_of_the_proof(solver, seat):
    proof = Prover(shipped_book(), solver, seat).check_sample(300, random.Random(seat))
    assert (proof.ends, proof.decisions > 1000) == (300, True)


def late_line(solver, seat):
    """Moves to a book position of Perfect's, near the book's end, and a pit that loses there."""
    rng = random.Random(1)
    while True:
        position, moves = MANGALA.start(0), ""
        while stones_in_play(position.board) > 28:
            node = (*pack(position.board, position.side), lead(position.board, position.side))
            pits = legal_pits(node[0])
            if position.side == seat:
                for pit in pits if stones_in_play(position.board) == 29 else []:
                    banks = stones_in_row(sum(after(node, pit)[0][:2])) < 29
                    if banks and not solver.reaches(*node[:2], pit, -node[2]):
                        return moves, node, pit
                pits = shipped_book().pits(*node)
            moves += str(rng.choice(pits) + 1)
            position = MANGALA.play(position, moves[-1]).position


def test_the_proof_fails_for_one_losing_move_or_one_missing_entry(solver):
    book = shipped_book()
    moves, node, losing = late_line(solver, 1)
    assert Prover(book, solver, 1).check_all(moves).decisions >= 1
    for pits, fault in (([*book.pits(*node), losing], "is lost"), ([], "no move")):
        spoiled = SortedMap.of(book.moves.as_dict() | {move_key(*node): pack_pits(pits)})
        with pytest.raises(RefutedError, match=fault):
            Prover(Book(spoiled, book.openings), solver, 1).check_all(moves)


def test_a_book_made_now_passes_the_proof_and_survives_its_file(solver, tmp_path):
    moves, node, _ = late_line(solver, 0)
    maker, shares = BookMaker(solver), []
    maker.add_moves(node, shares.append, perfect_starts=True)
    maker.add_first_plies(node, 1, shares.append)
    assert sum(shares) == pytest.approx(2)
    maker.book().save(tmp_path / "book")
    book = Book.load(tmp_path / "book")
    assert book.moves.as_dict() == maker.moves
    assert book.openings.get(rank(*node[:2])) >> 3 == solver.value(*node[:2])
    assert Prover(book, solver, 0).check_all(moves).decisions == len(maker.moves)


def test_plays_only_best_moves_with_up_to_28_stones(solver):
    for case in solved_cases(most=28):
        assert {pit + 1 for pit in choices(solver, *node_of(case))} <= set(case["best"])


def test_among_drawing_moves_it_takes_those_with_the_most_ways_to_go_wrong(solver):
    rng, narrowed = random.Random(1), 0
    for case in solved_cases(most=22) * 3:
        mine, theirs, _ = after(node_of(case), rng.choice(legal_pits(node_of(case)[0])))[0]
        if mine:
            value, drawing = solver.solve(mine, theirs)
            ways = [solver.ways_to_go_wrong(mine, theirs, pit, value) for pit in drawing]
            chosen = choices(solver, mine, theirs, -value)
            assert chosen == [p for p, n in zip(drawing, ways, strict=True) if n == max(ways)]
            narrowed += chosen != drawing
    assert narrowed > 5


def test_off_its_book_it_keeps_the_result_where_it_can_and_always_moves(solver):
    for case in solved_cases(29, 29):
        mine, theirs, ahead = node_of(case)
        goal = min(case["value"], 2) - ahead if case["value"] >= 0 else -48
        assert all(solver.reaches(mine, theirs, p, goal) for p in choices(solver, *node_of(case)))
    heap = (0, 0, 20, 0, 3, 0, 0, 5, 5, 5, 5, 5, 0, 0)
    assert perfect_pit(solver, heap, 0, random.Random(1)) in (3, 5)


def test_beats_a_plain_search_from_both_seats_and_varies_its_play(solver):
    rng, games = random.Random(1), set()

    def perfect(position):
        return str(perfect_pit(solver, position.board, position.side, rng))

    for seat in (0, 1) * 4:
        # The same opponent each time, so any variety is Perfect's.
        plain = partial(plain_move, rng=random.Random(2), plies=2)
        moves, end = play_game({seat: perfect, 1 - seat: plain})
        assert final_lead(end, seat) > 0
        games.add(moves)
    assert len(games) > 2


def test_likely_positions_are_those_that_so_many_games_reach():
    common, rare = (set(likely_positions(START_NODE, 1 / one_in)) for one_in in (30, 1000))
    assert START_NODE[:2] in common
    assert common < rare
    assert all(stones_in_row(sum(rows)) >= LIKELY_FROM_STONES for rows in rare)
    assert [rows for rows in rare if shipped_book().opening(*rows) is None] == []


def test_likely_positions_get_their_values(solver, monkeypatch):
    monkeypatch.setattr("bots.solver.book_making.LIKELY_FROM_STONES", 20)
    node, maker, shares = node_of(solved_cases(most=24)[-1]), BookMaker(solver), []
    maker.add_likely(node, 50, shares.append)
    assert sum(shares) == pytest.approx(1)
    assert len(maker.openings) > 3
    for rows in likely_positions(node, 1 / 50):
        value, pit = maker.book().opening(*rows)
        assert (value, True) == (solver.value(*rows), solver.reaches(*rows, pit, value))


def test_each_value_in_the_book_agrees_with_those_of_its_moves():
    book, compared = shipped_book(), 0
    for rows in set(likely_positions(START_NODE, 1 / 3000)):
        value, best = book.opening(*rows)
        for pit in legal_pits(rows[0]):
            (mine, theirs, ahead), again = after((*rows, 0), pit)
            if known := book.opening(mine, theirs):
                worth = (ahead + known[0]) * (1 if again else -1)
                assert worth == value if pit == best else worth <= value
                compared += 1
    assert compared > 3000

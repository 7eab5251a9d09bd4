from games.tactics import biggest_capture, biggest_sweep, turns
from tutorial.boards import drawn


def test_a_turn_goes_on_through_extra_turns_as_far_as_it_is_counted():
    position = drawn("0 0 0 0 2 2", "2 0 0 0 3 0", (20, 19))
    assert [turn.pits for turn in turns(position, sowings=1)] == [(1,), (5,)]
    assert [turn.pits for turn in turns(position, 5, sowings=2)] == [(5, 1), (5, 5), (5, 6)]


def test_the_biggest_capture_may_need_an_extra_turn_first():
    position = drawn("1 7 1 2 1 1", "0 0 0 1 3 6", (10, 15))
    at_once, prepared = biggest_capture(position, sowings=1), biggest_capture(position)
    assert (at_once.pits, at_once.captured) == ((6,), 2)
    assert (prepared.pits, prepared.captured) == ((5, 6), 8)


def test_a_capture_that_empties_the_other_row_is_no_prize():
    position = drawn("0 0 0 0 0 1", "5 4 0 2 0 3", (18, 15))
    assert biggest_capture(position) is biggest_sweep(position) is None


def test_a_sweep_is_found_behind_an_extra_turn():
    position = drawn("3 2 0 4 2 1", "0 0 0 0 1 1", (14, 20))
    assert biggest_sweep(position, sowings=1) is None
    assert (biggest_sweep(position).pits, biggest_sweep(position).sweep.stones) == ((6, 5), 11)

from games.clock import Clock, TimeControl, next_turn_at
from tests.scripted import at

STARTED = Clock.start(TimeControl.of(1, 2))


def test_paused_clock_charges_nobody():
    assert STARTED.stop(0, at(999)) == (60_000, 60_000)
    paused = STARTED.resume(at(0)).pause(1, at(10))
    assert paused.stop(1, at(999)) == (60_000, 50_000)
    assert paused.resume(at(1000)).flag_at(1) == at(1050)


def test_time_given_to_a_running_clock_moves_its_flag():
    running = STARTED.resume(at(0))
    assert running.give_time(0, 15_000).flag_at(0) == at(75)
    assert running.give_time(1, 15_000).flag_at(0) == at(60)


def test_time_neither_rises_before_the_turn_begins_nor_falls_below_zero():
    running = STARTED.resume(at(10))
    assert running.stop(0, at(9)) == (60_000, 60_000)
    assert running.stop(0, at(99)) == (0, 60_000)
    assert running.after_move(0, at(15)).remaining_ms == (57_000, 60_000)


def test_only_a_bots_allowances_queue_up():
    assert next_turn_at(at(5), at(4), after_bot=False) == at(5.5)
    assert next_turn_at(at(5), at(4), after_bot=True) == at(8)

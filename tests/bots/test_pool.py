import multiprocessing
import threading
import time

import pytest

from bots import pool
from tests.servers import eventually


@pytest.mark.parametrize("job", [(int,), (time.sleep, 600)], ids=["idle", "thinking"])
def test_stopping_leaves_no_process_and_no_thread_for_pythons_exit_to_race_with(monkeypatch, job):
    monkeypatch.setattr(pool, "_reviews", pool._Pool(1, int))
    before = set(threading.enumerate())
    executor = pool._reviews.running()
    executor.submit(int).result()
    first, *waiting = [executor.submit(*job) for _ in range(9)]
    eventually(lambda: first.running() or first.done())
    waiting[-1].cancel()
    pool.stop()
    assert [each for each in set(threading.enumerate()) - before if not each.daemon] == []
    assert multiprocessing.active_children() == []
    assert all(each.done() for each in waiting)

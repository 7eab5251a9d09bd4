import errno
import json
import os
import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from bots.solver.storage import TableFile, table_bytes
from bots.solver.tables import STAND_IN_STONES, ensure, mapped, solver_for
from tests.bots.processes import is_running, needs_proc, thinkers
from tests.bots.test_games import play_to_the_end
from tests.commands import MANGALA
from tests.servers import eventually


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[random.Random(1).randrange(len(content))] ^= 2
    path.write_bytes(content)


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "truncated": lambda path: os.truncate(path, 5000),
    "longer": lambda path: path.write_bytes(path.read_bytes() + b"\0"),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "one bit": flip_a_bit,
}


@pytest.fixture
def file(tmp_path):
    return TableFile(tmp_path / "solver", 8)


def test_the_default_table_fits_256_megabytes():
    assert table_bytes(20) < 256e6 < table_bytes(21)


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_noticed_and_repaired(file, damage):
    ensure(file)
    sound = file.path.read_bytes()
    DAMAGE[damage](file.path)
    assert not file.is_sound()
    ensure(file)
    assert file.path.read_bytes() == sound


def test_a_sound_table_is_built_once_however_many_ask(file):
    def ask(_):
        reports = []
        ensure(file, reports.append)
        return bool(reports)

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(ask, range(8))) == 1


def test_a_killed_builds_draft_is_not_trusted_and_is_cleared_away(file):
    ensure(file)
    file.path.rename(file.path.with_suffix(".part"))
    assert mapped(file) is None
    ensure(file)
    assert {path.suffix for path in file.folder.iterdir()} <= {".bin", ".lock"}


def test_a_nearly_full_disk_is_refused_before_any_work(file, monkeypatch):
    usage = shutil.disk_usage(file.folder.parent)._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    reports = []
    with pytest.raises(OSError, match="free disk space") as raised:
        ensure(file, reports.append)
    assert (raised.value.errno, reports, file.stamp()) == (errno.ENOSPC, [], None)


def test_a_worker_drops_a_table_that_is_damaged_under_it_and_takes_the_next(file):
    ensure(file)
    assert len(solver_for(file).table) == table_bytes(8)
    assert solver_for(file) is solver_for(file)
    os.truncate(file.path, 100)
    assert len(solver_for(file).table) == table_bytes(STAND_IN_STONES)
    assert file.stamp() is None
    ensure(file)
    assert len(solver_for(file).table) == table_bytes(8)


def state(visitor):
    return json.loads(visitor.get("/solver/"))["state"]


@pytest.mark.one_database
@pytest.mark.slow
def test_a_server_builds_its_table_repairs_it_and_says_when_it_cannot(new_site, visit):
    site = new_site(MANGALA_SOLVER_STONES="12")
    file, player = TableFile(site.folder / "data" / "solver", 12), visit(site)
    eventually(lambda: state(player) == "ready", within_s=120)
    assert file.is_sound()
    assert "solver-readiness" not in player.get("/")
    flip_a_bit(file.path)
    eventually(file.is_sound, within_s=120)
    eventually(lambda: state(player) == "ready", within_s=120)

    blocker = file.path.with_suffix(".part")
    blocker.mkdir()
    file.path.unlink()
    eventually(lambda: state(player) == "failed", within_s=120)
    assert 'data-state="failed"' in player.get("/")
    assert "Can't build" in site.server.log.read_text()
    blocker.rmdir()
    eventually(lambda: state(player) == "ready", within_s=120)
    assert file.is_sound()


@needs_proc
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.one_database
@pytest.mark.slow
def test_the_site_plays_during_a_build_and_the_build_ends_with_it(new_site, visit, ending):
    site = new_site(command=MANGALA, MANGALA_SOLVER_STONES="23")  # too large to be done in time
    file, player = TableFile(site.folder / "data" / "solver", 23), visit(site)
    eventually(file.path.with_suffix(".lock").exists, within_s=120)
    assert play_to_the_end(player.connect(watch=player.start("/play/bot/")))["outcome"]
    readiness = json.loads(player.get("/solver/"))
    assert (readiness["state"], readiness["seconds"] > 0) == ("building", True)
    assert "solver-readiness" in player.get("/")

    children = thinkers(site.server)
    assert len(children) >= 2
    site.server.process.send_signal(ending)
    assert site.server.process.wait(60) == (0 if ending == signal.SIGTERM else -ending)
    eventually(lambda: not any(map(is_running, children)))
    assert file.stamp() is None

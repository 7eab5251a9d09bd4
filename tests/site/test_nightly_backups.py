import asyncio
import errno
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from filelock import FileLock

from mangala_site.backups import archive, nightly, notes, schedule
from tests.hosting.choices import choose
from tests.servers import eventually

NOON = datetime(2031, 5, 10, 12, tzinfo=UTC)


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path, tmp_path / "nights", 2
    return settings.BACKUP_DIR


def nights(folder):
    return sorted(path.stem[-10:] for path in folder.rglob(f"{nightly._prefix()}*[0-9].zip"))


def test_a_night_begins_at_three_in_the_sites_zone(folder):
    choose(time_zone="Europe/Istanbul")
    assert nightly.back_up(NOON)
    midnight_utc = NOON + timedelta(hours=12)
    assert not nightly.is_due(midnight_utc - timedelta(seconds=1))
    assert nightly.is_due(midnight_utc)


def test_only_its_own_older_files_are_pruned(folder):
    folder.mkdir()
    names = ["mangala-20200101-030000.zip", "mangala-nightly-other1-2020-01-01.zip"]
    names += [f"{nightly._prefix()}{end}.zip" for end in ("2020-01-01-keep", "2099-01-01")]
    for name in names:
        (folder / name).touch()
    for days in (0, 1, 1, 30):
        assert nightly.back_up(NOON + timedelta(days=days))
    assert nights(folder) == ["2031-05-11", "2031-06-09", "2099-01-01"]
    assert all((folder / name).exists() for name in names)


def test_one_process_does_it_and_clears_what_a_killed_one_left(folder):
    left = folder / f".{nightly._prefix()}unfinished"
    left.mkdir(parents=True)
    (left / "half").touch()
    with FileLock(folder / f".{nightly._prefix()}lock"):
        assert nightly.back_up(NOON)
    assert (nights(folder), left.exists()) == ([], True)
    assert nightly.back_up(NOON)
    assert (nights(folder), left.exists()) == (["2031-05-10"], False)


def no_space(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("call", "fault", "words"),
    [
        ("os.fsync", no_space, "No space left"),
        ("shutil.disk_usage", lambda path: SimpleNamespace(free=1000), "nearly full"),
    ],
)
def test_a_full_disk_leaves_no_half_backup_and_deletes_none(
    folder, settings, monkeypatch, call, fault, words
):
    settings.BACKUPS_KEPT = 1
    nightly.back_up(NOON)
    monkeypatch.setattr(call, fault)
    assert not nightly.back_up(NOON + timedelta(days=1))
    assert (nights(folder), [*folder.glob("*/")]) == (["2031-05-10"], [])
    assert words in notes.last_failure().text


def earlier_night(folder, day, size):
    folder.mkdir(exist_ok=True)
    (folder / f"{nightly._prefix()}2031-05-0{day}.zip").write_bytes(bytes(size))


def test_backups_of_a_site_that_has_lost_its_data_push_out_no_real_one(folder):
    earlier_night(folder, 1, 5_000_000)
    for days in range(3):
        assert nightly.back_up(NOON + timedelta(days=days))
    assert nights(folder) == ["2031-05-01", "2031-05-11", "2031-05-12"]


def test_keeping_fewer_makes_room_on_a_full_disk(folder, monkeypatch):
    for day in range(1, 6):
        earlier_night(folder, day, 1)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1000))
    assert not nightly.back_up(NOON)
    assert nights(folder) == ["2031-05-04", "2031-05-05"]


@pytest.mark.parametrize("death", ["os.kill(os.getpid(), 9)", "os._exit(1)"])
def test_a_process_that_dies_is_reported(settings, tmp_path, monkeypatch, death):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(schedule, "COMMAND", [sys.executable, "-c", f"import os; {death}"])
    assert not asyncio.run(schedule.back_up_in_a_process(lambda: None))
    assert "ended with status" in notes.last_failure().text


def test_a_disk_that_is_not_mounted_is_reported(folder, settings):
    settings.BACKUP_DIR = folder / "mangala"
    assert not nightly.back_up(NOON)
    assert (folder.exists(), "No such file" in notes.last_failure().text) == (False, True)


@pytest.mark.slow
def test_serve_catches_up_on_a_missed_night(new_site, tmp_path):
    site = new_site(MANGALA_BACKUP_DIR=str(tmp_path))
    eventually(lambda: "Saved the nightly backup" in site.server.log.read_text(), within_s=90)
    (made,) = tmp_path.glob("*.zip")
    with archive.opened(made) as backup:
        assert {table.name: table.rows for table in backup.manifest.tables}[
            "hosting_sitesettings"
        ] == 1
    assert (made.stat().st_mode & 0o077, (site.folder / "data/last-backup.json").exists()) == (0, 1)

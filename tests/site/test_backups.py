import hashlib
import json
import random
import resource
import signal
import sqlite3
import stat
import threading
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from mangala_site.backups import archive
from tests.cases import read_cases
from tests.clients import friend_game, play
from tests.commands import ROOT
from tests.servers import Site


def call(site, function):
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r})\nfrom tests.site import filling\n"
    return site.shell(f"{code}filling.{function}()")


def contents(site):
    return json.loads(call(site, "describe"))


def succeed(site, *arguments):
    done = site.run(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def fail(site, *arguments, **options):
    done = site.run(*arguments, **options)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """Always on SQLite, so that with PostgreSQL these tests move a site from one to the other."""
    site = Site(tmp_path_factory.mktemp("full"), serving=False, prepared=True, sqlite=True)
    call(site, "fill")
    succeed(site, "backup", site.folder)
    (file,) = site.folder.glob("mangala-*.zip")
    return SimpleNamespace(site=site, file=file, contents=contents(site))


def rewritten(file, copy, change):
    """A copy that is a sound zip, with `change(name, data)` applied to its members."""
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return copy


def with_manifest(file, copy, change):
    def edit(name, data):
        return json.dumps(change(json.loads(data))) if name == "manifest.json" else data

    return rewritten(file, copy, edit)


@pytest.mark.slow
def test_every_kind_of_data_comes_back_and_goes_back(full, new_site, tmp_path):
    assert [label for label, rows in full.contents.items() if not rows] == []
    assert stat.S_IMODE(full.file.stat().st_mode) == 0o600
    grown, shrunk = new_site(serving=False), new_site(serving=False, sqlite=True)
    succeed(grown, "restore", full.file)
    succeed(grown, "backup", tmp_path / "again.zip")
    succeed(shrunk, "restore", tmp_path / "again.zip")
    assert contents(grown) == contents(shrunk) == full.contents


@pytest.mark.slow
def test_backup_during_play_keeps_the_guests_their_seats_and_their_clocks(
    new_site, visit, tmp_path
):
    old, new = new_site(), new_site(serving=False)
    people = [visit(old), visit(old)]
    game, seats = friend_game(*people, "3+2")
    moves = read_cases("games")[0]["moves"]
    play(seats, moves[:4])
    saving = threading.Thread(target=succeed, args=(old, "backup", tmp_path / "live.zip"))
    saving.start()
    for move in moves[4:-1]:
        play(seats, move)
        saving.join(0.1)
    saving.join()
    assert "A server is using" in fail(old, "restore", tmp_path / "live.zip", "--replace")

    succeed(new, "restore", tmp_path / "live.zip")
    new.add_server()
    seats = [visit(new).connect(watch=game, cookies=each.cookie_header) for each in people]
    state = seats[0].latest("game")
    assert 4 <= len(state["moves"]) < len(moves)
    assert play(seats, moves[len(state["moves"]) :])["outcome"]["ending"] == "played_out"
    # New rows get new ids.
    friend_game(visit(new), visit(new))


@pytest.mark.slow
def test_nothing_is_overwritten_unasked_or_by_a_restore_that_fails(full, new_site, tmp_path):
    site, saved = new_site(serving=False, prepared=True), full.file.read_bytes()
    site.shell("Notice.objects.create(text='Mine')")
    before, key = contents(site), (site.folder / "data" / "secret-key").read_text()
    assert "already exists" in fail(site, "backup", full.file)
    assert full.file.read_bytes() == saved
    assert "--replace" in fail(site, "restore", full.file)

    def without_players(manifest):
        for table in manifest["tables"]:
            if table["name"] == "players_player":
                table["sha256"] = hashlib.sha256().hexdigest()
        return manifest

    orphans = rewritten(
        with_manifest(full.file, tmp_path / "1.zip", without_players),
        tmp_path / "2.zip",
        lambda name, data: b"" if name == "players_player.jsonl" else data,
    )
    assert "Can't restore" in fail(site, "restore", orphans, "--replace")
    newer = with_manifest(
        full.file, tmp_path / "3.zip", lambda m: m | {"migrations": [["games", "9999_future"]]}
    )
    assert "newer release" in fail(site, "restore", newer, "--replace")
    (tmp_path / "cut.zip").write_bytes(saved[: len(saved) // 2])
    assert "is damaged" in fail(site, "restore", tmp_path / "cut.zip", "--replace")
    assert (contents(site), (site.folder / "data" / "secret-key").read_text()) == (before, key)

    succeed(site, "restore", full.file, "--replace")
    assert contents(site) == full.contents


def test_any_damage_is_found_or_changes_nothing(full, tmp_path):
    def read(path):
        with archive.opened(path) as backup:
            return backup.manifest, [list(backup.rows(t)) for t in backup.manifest.tables]

    saved, whole, chance, refused = full.file.read_bytes(), read(full.file), random.Random(1), 0
    for _ in range(300):
        damaged = bytearray(saved)
        damaged[chance.randrange(len(saved))] ^= 1 << chance.randrange(8)
        (tmp_path / "damaged.zip").write_bytes(damaged)
        try:
            # Some bytes of a zip, such as its members' dates, say nothing about the contents.
            assert read(tmp_path / "damaged.zip") == whole
        except CommandError:
            refused += 1
    assert refused > 150
    edited = rewritten(
        full.file, tmp_path / "e.zip", lambda _, data: data.replace(b"lobby", b"bot")
    )
    with pytest.raises(CommandError, match="checksum"):
        read(edited)
    later = with_manifest(
        full.file, tmp_path / "l.zip", lambda m: m | {"format": "mangala-backup.2"}
    )
    with pytest.raises(CommandError, match="format"):
        read(later)


@pytest.mark.slow
def test_backup_of_an_earlier_release_is_brought_up_to_date(new_site, tmp_path):
    old, new = new_site(serving=False, sqlite=True), new_site(serving=False)
    assert "There is no site" in fail(old, "backup", tmp_path / "old.zip")
    old.shell(
        "from django.db import connection\n"
        "from django.db.migrations.executor import MigrationExecutor\n"
        "state = MigrationExecutor(connection).migrate([('games', '0001_initial')])\n"
        "state.apps.get_model('players', 'Player').objects.create(kind='guest', username='g:1')"
    )
    succeed(old, "backup", tmp_path / "old.zip")
    succeed(new, "restore", tmp_path / "old.zip")
    printed = new.shell("print(Player.objects.get().username, BotProfile.objects.exists())")
    assert printed == "g:1 True\n"


@pytest.mark.one_database
def test_damaged_database_can_be_replaced(full, new_site):
    site = new_site(serving=False, sqlite=True)
    (site.folder / "data").mkdir()
    (site.folder / "data" / "mangala.sqlite3").write_text("not a database " * 100)
    assert "--replace" in fail(site, "restore", full.file)
    succeed(site, "restore", full.file, "--replace")
    assert contents(site) == full.contents


def test_full_disk_leaves_no_half_of_a_backup(full, tmp_path):
    # An open connection keeps SQLite's own side files, so only the backup needs room.
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    with closing(sqlite3.connect(full.site.folder / "data" / "mangala.sqlite3")) as server:
        server.execute("SELECT * FROM django_migrations").fetchall()
        assert "Can't write" in fail(full.site, "backup", tmp_path, preexec_fn=little_room)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_frozen_server_still_stops_a_restore_and_a_killed_one_does_not(full, new_site):
    site = new_site()
    site.server.process.send_signal(signal.SIGSTOP)
    assert "A server is using" in fail(site, "restore", full.file, "--replace")
    site.server.kill()
    succeed(site, "restore", full.file, "--replace")
    assert list((site.folder / "data").glob("running-*")) == []


def test_tables_of_another_program_are_not_dropped_unasked(full, new_site):
    site = new_site(serving=False)
    run = "from django.db import connection; connection.cursor().execute({!r})".format
    site.shell(run("CREATE TABLE games_scores (points integer)"))
    assert "--replace" in fail(site, "restore", full.file)
    site.shell(run("SELECT points FROM games_scores"))


def test_backup_made_with_another_secret_key_says_so(new_site, visit, tmp_path):
    site = new_site()
    friend_game(visit(site), visit(site))
    site.environment = site.environment | {"MANGALA_SECRET_KEY": "another" * 8}
    assert "would sign everyone out" in site.run("backup", tmp_path).stderr


@pytest.mark.slow
def test_backup_that_holds_no_site_replaces_nothing(full, new_site, tmp_path):
    def only_content_types(manifest):
        migrations = [each for each in manifest["migrations"] if each[0] == "contenttypes"]
        kept = [each for each in manifest["tables"] if each["name"] == "django_content_type"]
        return manifest | {"migrations": migrations, "tables": kept}

    site = new_site(serving=False)
    succeed(site, "restore", full.file)
    for change in (
        lambda manifest: manifest | {"migrations": [], "tables": []},
        lambda manifest: manifest | {"secret_key": " "},
        only_content_types,
    ):
        hollow = with_manifest(full.file, tmp_path / "hollow.zip", change)
        assert "holds no site" in fail(site, "restore", hollow, "--replace")
    assert contents(site) == full.contents


@pytest.mark.slow
def test_folder_is_made_for_a_backup_which_names_its_database(full, new_site, tmp_path):
    site = new_site(serving=False)
    named = site.database or str(site.folder / "data" / "mangala.sqlite3")
    assert named in succeed(site, "restore", full.file)
    for _ in range(2):
        assert named in succeed(site, "backup", f"{tmp_path}/nightly/")
    assert len(list(tmp_path.glob("nightly/mangala-*.zip"))) == 2
    assert "is a file, not a folder" in fail(site, "backup", f"{full.file}/")
    assert "No such file" in fail(site, "backup", f"{tmp_path}/unmounted/nightly/")


def test_backups_made_in_one_second_are_all_kept(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 5, 4, 3, 2, 1, tzinfo=UTC))
    for _ in range(3):
        call_command("backup", f"{tmp_path}/kept/")
    names = sorted(path.name for path in tmp_path.glob("kept/*"))
    assert names == [f"mangala-20260504-030201{end}.zip" for end in ("", "_2", "_3")]


@pytest.mark.slow
def test_games_in_a_backup_from_last_week_go_on(new_site, tmp_path):
    site = new_site(serving=False, prepared=True)
    site.shell(
        "from datetime import timedelta; from django.utils import timezone\n"
        "from games import actions; from players.actions import create_guest\n"
        "then, a, b = timezone.now() - timedelta(days=8), create_guest().pk, create_guest().pk\n"
        "ids = [actions.challenge(player_id=a, opponent_id=b, rules_key='chess.1',\n"
        "    time_control=None, now=then).pk for _ in range(2)]\n"
        "actions.answer_challenge(game_id=ids[0], player_id=b, accept=True, now=then)\n"
        "actions.stamp_uptime(now=then)"
    )
    succeed(site, "backup", tmp_path / "old.zip")
    succeed(site, "restore", tmp_path / "old.zip", "--replace")
    site.add_server()
    printed = site.shell(
        "from games import actions, uptime\n"
        "actions.enforce_deadlines(now=(now := uptime.now()))\n"
        "print(sorted((g.status, (g.deadline_at - now).days) for g in Game.objects.all()))"
    )
    assert printed == "[('active', 6), ('waiting', 0)]\n"


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["backup"]])
def test_database_without_room_points_at_its_disk(command, full, tmp_path):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    said = fail(full.site, *command, preexec_fn=no_room, cwd=tmp_path)
    assert f"The disk that holds {full.site.folder / 'data'} has " in said

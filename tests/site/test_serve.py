import re
import socket
import stat
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.conf import settings
from django.core.management import call_command

from tests.commands import MANGALA, ROOT, mangala
from tests.servers import DATABASE_URL, clean_environment


def failure_of(folder, *arguments, **variables):
    environment = clean_environment(**{"MANGALA_DATA_DIR": str(folder), **variables})
    done = mangala("serve", "--port", "0", *arguments, env=environment, timeout=60)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = str(holder.getsockname()[1])
        assert f"Port {port} is already in use" in failure_of(tmp_path, "--port", port)


def test_unreachable_services_are_named_without_their_passwords(tmp_path, dead_port):
    postgres = failure_of(tmp_path, DATABASE_URL=f"postgresql://u:hush@127.0.0.1:{dead_port}/m")
    redis = failure_of(tmp_path, REDIS_URL=f"redis://:hush@127.0.0.1:{dead_port}/0")
    assert "Can't reach PostgreSQL" in postgres
    assert "Can't reach Redis" in redis
    assert "hush" not in postgres + redis


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1/m"),
        ("REDIS_URL", "redis://127.0.0.1:port"),
        ("MANGALA_PUBLIC_URL", "http://mangala.example.org/play"),
        ("MANGALA_TRUSTED_PROXIES", "nginx"),
        ("MANGALA_LOG_LEVEL", "loud"),
        ("MANGALA_BACKUPS_KEPT", "0"),
        ("MANGALA_ABSENCE_SECONDS", "soon"),
        ("MANGALA_DATA_DIR", str(ROOT / "manage.py" / "data")),
    ],
)
def test_bad_setting_is_named(tmp_path, name, value):
    assert name in failure_of(tmp_path, **{name: value})


def test_damaged_database_is_reported_and_left_alone(tmp_path):
    database = tmp_path / "mangala.sqlite3"
    database.write_text("not a database " * 100)
    assert "Can't prepare the database" in failure_of(tmp_path)
    assert database.read_text() == "not a database " * 100


def test_default_data_folder_is_the_users_own(tmp_path):
    code = "from mangala_site import settings; print(settings.DATA_DIR, settings.DEBUG)"
    environment = clean_environment(HOME=str(tmp_path), XDG_DATA_HOME="")
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.startswith(str(tmp_path.resolve()))
    assert printed.endswith("mangala False\n")


@pytest.mark.slow
def test_first_start_makes_private_data_and_a_stop_is_clean(new_site):
    site = new_site(command=MANGALA, serving=False)
    site.add_server()
    data = site.folder / "data"
    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    assert stat.S_IMODE((data / "secret-key").stat().st_mode) == 0o600
    assert (data / "mangala.sqlite3").exists() == (not DATABASE_URL)
    site.server.process.terminate()
    assert site.server.process.wait(30) == 0


@pytest.mark.parametrize(("accepted", "sent"), [("gzip, deflate", "gzip"), ("gzip, br", "br")])
def test_static_files_are_compressed_and_cached_for_good(site, accepted, sent):
    opener = build_opener(ProxyHandler({}))
    with opener.open(Request(site.url, headers={"Accept-Language": "tr"})) as home:
        paths = set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', home.read().decode()))
    assert f"{settings.STATIC_URL}js-tr/pages/home.js" in paths
    for path in paths:
        with opener.open(Request(site.url + path, headers={"Accept-Encoding": accepted})) as file:
            assert file.headers["Content-Encoding"] == sent
            assert "immutable" in file.headers["Cache-Control"]


def test_the_catalogue_of_earlier_pages_is_still_served(site):
    request = Request(f"{site.url}/catalogue/{settings.RELEASE}/tr.js?training")
    with build_opener(ProxyHandler({})).open(request) as response:
        assert b"Opening explorer" in response.read()
        assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.django_db
def test_migrations_match_the_models(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


@pytest.mark.one_database
def test_help_lists_every_command_and_ends_with_a_hosts(new_site):
    listed, _, for_a_host = new_site(serving=False).run("--help").stdout.partition("To host")
    assert {"solve", "pair", "serve"} <= {*listed.split()}
    assert {"serve", "backup", "restore"} <= {*for_a_host.split()}

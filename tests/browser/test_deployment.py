"""The ways of hosting that docs/deployment.md describes, with its own configuration files."""

import re
import shlex
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import pytest

from mangala_site import environment
from tests.browser.tabs import play_moves, seat_friends
from tests.clients import SHORT_GAME
from tests.commands import ROOT
from tests.programs import free_port, program
from tests.servers import eventually


def documented(language):
    page = (ROOT / "docs" / "deployment.md").read_text()
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def unit():
    return documented("systemd").replace("/opt/mangala/bin", str(Path(sys.executable).parent))


@contextmanager
def nginx(folder, port, servers, **options):
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *certify.split()], cwd=folder, check=True)
    site = documented("nginx")
    for written, here in {
        ":8001 ": f":{servers[0].port} ",
        ":8002 ": f":{servers[1].port} ",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/ssl/mangala": str(folder),
    }.items():
        assert written in site
        site = site.replace(written, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {scratch} {site} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, **options) as process:
        try:
            eventually(lambda: process.poll() or (folder / "nginx.pid").exists())
            yield
        finally:
            process.terminate()


@pytest.mark.services
def test_systemd_accepts_the_unit(tmp_path):
    (tmp_path / "mangala@8001.service").write_text(unit())
    command = [program("systemd-analyze"), "verify", tmp_path / "mangala@8001.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, re.findall(".*mangala.*", done.stderr)) == (0, [])


def test_documented_script_passes_the_variables_on_as_written(tmp_path):
    url = "postgresql://me:a$b;c@db/m?sslmode=require&connect_timeout=3"
    ours = f"# Ours\n\nA={url}\nB='{url}'\nKEY=c2VjcmU=\nC=\"a b\""
    (tmp_path / "env").write_text(documented("ini") + ours)
    script = documented("shell")
    for written, here in {
        "/etc/mangala.env": str(tmp_path / "env"),
        "/var/lib/mangala": str(tmp_path),
        "runuser -u mangala -- /opt/mangala/bin/mangala": "printenv",
    }.items():
        assert written in script
        script = script.replace(written, here)
    names = ["A", "B", "KEY", "C", "NUMBA_CACHE_DIR"]
    printed = subprocess.check_output(["sh", "-c", script, "-", *names])
    assert printed.decode().splitlines() == [url, url, "c2VjcmU=", "a b", "/var/cache/mangala"]


def test_documented_user_has_its_home_where_the_unit_can_reach_it():
    home = re.search(r"useradd .*--home-dir (\S+)", documented("sh"))[1]
    assert home == "/var/lib/" + re.search("StateDirectory=(.*)", unit())[1]


def test_nginx_waits_for_the_page_that_tells_of_a_database_outage(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///mangala")
    waits_s = map(int, re.findall(r"proxy_read_timeout (\d+)s", documented("nginx")))
    assert min(waits_s) > environment.database(tmp_path)["OPTIONS"]["pool"]["timeout"]


@pytest.mark.services
def test_nginx_passes_over_a_frozen_process_and_logs_no_address(site, tmp_path):
    port, context = free_port(), ssl._create_unverified_context()
    with (
        socket.create_server(("127.0.0.1", 0)) as frozen,
        (tmp_path / "errors").open("w") as errors,
    ):
        servers = [SimpleNamespace(port=frozen.getsockname()[1]), site.server]
        with nginx(tmp_path, port, servers, stderr=errors):
            # Under nginx's default of 60 s.
            connection = HTTPSConnection("127.0.0.1", port, timeout=45, context=context)
            connection.request("GET", "/game/secretsecret/")
            assert connection.getresponse().status == 404
            frozen.settimeout(1)
            assert b"secretsecret" in frozen.accept()[0].recv(100)
    assert "secretsecret" not in (tmp_path / "errors").read_text()


@pytest.mark.services
def test_game_over_https_outlasts_each_of_two_processes_behind_nginx(new_site, person, tmp_path):
    port = free_port()
    url = f"https://classroom.test:{port}"
    site = new_site(serving=False, MANGALA_PUBLIC_URL=url)
    *site.command, serve, option, instance = shlex.split(re.search("ExecStart=(.*)", unit())[1])
    assert (serve, option, instance) == ("serve", "--port", "%i")
    first, second = site.add_server(), site.add_server()
    with nginx(tmp_path, port, site.servers):
        # A service worker would refuse the certificate, whatever the page is told to ignore.
        options = {"ignore_https_errors": True, "service_workers": "block"}
        seats = seat_friends(person(url, **options), person(url, **options), "10+5")
        starter = seats[0].to_move
        play_moves(seats, starter, SHORT_GAME[:4])
        seats[0].shows(starter, SHORT_GAME[:4])
        seats[1].shows(starter, SHORT_GAME[:4])
        first.process.terminate()
        assert first.process.wait(30) == 0
        play_moves(seats, starter, SHORT_GAME[4:8], after=SHORT_GAME[:4])
        seats[0].shows(starter, SHORT_GAME[:8])
        seats[1].shows(starter, SHORT_GAME[:8])
        first.start()
        second.kill()
        play_moves(seats, starter, SHORT_GAME[8:], after=SHORT_GAME[:8])
        seats[starter].sees("You won", "#result")
        cookies = {cookie["name"]: cookie["secure"] for cookie in seats[0].page.context.cookies()}
        assert (cookies["sessionid"], cookies["csrftoken"]) == (True, True)
        assert seats[0].page.goto(f"{url}/metrics").status == 404


@pytest.mark.journey
def test_classroom_plays_over_plain_http(new_site, person):
    site = new_site(serving=False, prepared=True)
    server = site.add_server("--host", "0.0.0.0")
    assert re.search(f"(Share this address.*:|and port ){server.port}", server.log.read_text())
    url = f"http://classroom.test:{server.port}"
    host = person(url)
    assert host.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    host.press("Play a friend")
    host.press("Copy link")
    host.sees("Link copied")
    link = host.page.locator("#link").input_value()
    elsewhere = host.another(f"{url}/sign-in/").page.locator("input[name=username]")
    elsewhere.press("ControlOrMeta+v")
    assert elsewhere.input_value() == link

    friend = person(link)
    friend.press("Join the game")
    seats = [host.at_board(), friend.at_board()]
    starter = host.to_move
    play_moves(seats, starter, SHORT_GAME)
    seats[starter].sees("You won", "#result")

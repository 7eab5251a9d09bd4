"""All that happens before the screen opens."""

import json
import stat
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from terminal.site import origin_of
from tests.terminal.terminals import LAUNCH, run

SIGNED_IN = "You are signed in."


def failure(done):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def token_files(home):
    return list(home.glob("mangala-terminal/*"))


@pytest.fixture
def other_server():
    """Some other site, which answers everything alike and notes the headers that it gets."""
    servers = []

    def start(status, body=b"", **headers):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.heard.append(dict(self.headers))
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        server = HTTPServer(("127.0.0.1", 0), Handler)
        server.heard, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for each in servers:
        each.shutdown()
        each.server_close()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("http://127.0.0.1:8000/", "http://127.0.0.1:8000"),
        (" HTTPS://Play.Example.test:443/games/?x#y ", "https://play.example.test"),
        ("play.example.test", "https://play.example.test"),
        ("classroom.test:8000", "http://classroom.test:8000"),
        ("192.0.2.7", "http://192.0.2.7"),
        ("localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://dünya.test", "https://xn--dnya-0ra.test"),
    ],
)
def test_address_is_read_as_its_site(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize("typed", ["", "ftp://a.test", "http://", "a b", "a:port", "[::1", "a..b"])
def test_what_is_no_address_is_said_so(typed, tmp_path):
    assert "isn't a site's address" in failure(run(tmp_path, typed))


def test_unreachable_site_is_said_so_in_either_language(tmp_path, dead_port):
    url = f"http://127.0.0.1:{dead_port}"
    assert f"Can't reach {url}." in failure(run(tmp_path, url))
    assert "ulaşılamıyor" in failure(run(tmp_path, url, "--language", "tr"))
    assert "ulaşılamıyor" in failure(run(tmp_path, url, LANGUAGE="de:tr"))
    assert "Can't reach" in failure(run(tmp_path, url, "--language", "en", LANG="tr_TR.UTF-8"))


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (200, b"<html>", "No Mangala site"),
        (200, b"{}", "No Mangala site"),
        (404, b"", "No Mangala site"),
        (401, b"", "No Mangala site"),
        (502, b"", "isn't working just now"),
    ],
)
def test_other_kind_of_site_is_never_sent_a_token(status, body, said, other_server, tmp_path):
    server = other_server(status, body)
    assert said in failure(run(tmp_path, server.url, typed="secret\n"))
    assert ["Authorization" in headers for headers in server.heard] == [False]


def test_redirect_is_reported_and_not_followed(other_server, tmp_path):
    elsewhere = other_server(200)
    server = other_server(301, Location=f"{elsewhere.url}/api/v1/me/")
    assert failure(run(tmp_path, server.url)).endswith(f"Try this: {elsewhere.url}\n")
    assert elsewhere.heard == []


def test_without_the_extra_it_says_what_to_install(tmp_path, dead_port):
    command = [sys.executable, "-c", f"import sys; sys.modules['textual'] = None; {LAUNCH}"]
    said = failure(run(tmp_path, f"127.0.0.1:{dead_port}", command=command))
    assert "pip install '.[terminal]'" in said


@pytest.mark.one_database
def test_token_is_asked_once_kept_privately_and_replaced_when_revoked(site, join, tmp_path):
    member = join()
    for wrong in (member.token[:-1], "şifre\tm\x00", ""):
        assert "refused that token" in failure(run(tmp_path, site.url, typed=f"{wrong}\n"))
    assert "No token was given" in failure(run(tmp_path, site.url))
    assert token_files(tmp_path) == []

    assert SIGNED_IN in run(tmp_path, site.url, typed=f" {member.token} \n").stdout
    (path,) = token_files(tmp_path)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    assert json.loads(path.read_text())["token"] == member.token
    assert run(tmp_path, f"{site.url}/games/").stdout.startswith(SIGNED_IN)

    member.revoke_newest_token()
    second = member.new_token("second")
    said = run(tmp_path, site.url, typed=f"{second}\n").stdout
    assert said.startswith("The saved token no longer works.")
    assert SIGNED_IN in said

    path.write_text("[damaged")
    assert SIGNED_IN in run(tmp_path, site.url, typed=f"{second}\n").stdout
    assert run(tmp_path, site.url, "--sign-out").returncode == 0
    assert token_files(tmp_path) == []


@pytest.mark.one_database
def test_token_that_cannot_be_kept_still_signs_in(site, join, tmp_path):
    (tmp_path / "mangala-terminal").write_text("a file where the folder would be")
    done = run(tmp_path, site.url, typed=f"{join().token}\n")
    assert SIGNED_IN in done.stdout
    assert "Can't write this file" in done.stderr

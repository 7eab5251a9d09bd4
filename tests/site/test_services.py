"""PostgreSQL, Redis and HTTP clients as they really are."""

import os
import resource
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest
import redis
from django.core.exceptions import ImproperlyConfigured

from mangala_site import environment
from mangala_site.connections import ImpatientConnection
from tests.clients import friend_game, play
from tests.programs import free_port, program
from tests.servers import eventually


@contextmanager
def running(command, port, **options):
    def listening():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            eventually(listening)
            yield
        finally:
            process.terminate()


def answer(site, path="/", method="GET", body=None, headers=()):
    connection = HTTPConnection("127.0.0.1", site.server.port)
    connection.request(method, path, body, dict(headers))
    try:
        response = connection.getresponse()
    except ConnectionError as error:
        return 599, repr(error)
    return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("postgresql://%2Fvar%2Frun%2FPostgres/m", "/var/run/Postgres"),
        ("postgresql://me:p%40ss@%2Ftmp:5433/m", "/tmp"),
        ("postgresql://[::1]:5433/m", "::1"),
    ],
)
def test_database_host_is_read_as_postgresql_reads_it(url, host, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", url)
    assert environment.database(tmp_path)["HOST"] == host


@pytest.mark.parametrize("password", ["a#b", "a/b", "12/b", "12#b", "a?b"])
def test_password_that_breaks_its_address_is_explained_and_not_repeated(password, monkeypatch):
    monkeypatch.setenv("REDIS_URL", f"redis://:{password}@127.0.0.1/0")
    with pytest.raises(ImproperlyConfigured, match="%23") as refusal:
        environment.redis_url()
    assert password not in str(refusal.value)


def test_password_given_as_a_parameter_is_kept_out_of_the_log(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "unix:///run/redis.sock?db=1&password=hush%21hush")
    assert "hush!hush" in environment.passwords_in("REDIS_URL")


@pytest.mark.services
def test_redis_password_may_hold_separators_and_requests_share_connections(
    new_site, visit, tmp_path
):
    port, password = free_port(), "front,middle;back"
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--requirepass", password]
    with running([program("redis-server"), *options], port, cwd=tmp_path):
        site = new_site(serving=False, prepared=True)
        site.environment["REDIS_URL"] = f"redis://:{password}@127.0.0.1:{port}/0"
        site.add_server()
        assert answer(site, "/healthz") == (200, "ok\n")
        server, visitor = redis.Redis("127.0.0.1", port, password=password), visit(site)
        before = server.info()["total_connections_received"]
        for _ in range(30):
            visitor.post("/play/friend/")
        assert server.info()["total_connections_received"] - before < 10
        with pytest.raises(OSError, match="429"):
            visitor.post("/play/friend/")
        site.server.kill()
    assert "front" not in site.server.log.read_text()


@pytest.mark.services
@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_site_runs_behind_pgbouncer(mode, new_site, visit, tmp_path):
    site, port = new_site(serving=False), free_port()
    direct = site.environment["DATABASE_URL"]
    real = urlsplit(direct)
    settings = tmp_path / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host={real.hostname} port={real.port or 5432} user={real.username}"
        + (f" password={real.password}" if real.password else "")
        + f"\n[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\n"
        f"auth_type=any\npool_mode={mode}\n"
    )
    as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []
    with running([program("pgbouncer"), "--quiet", *as_nobody, settings], port):
        site.environment["DATABASE_URL"] = (
            f"postgresql://{real.username}@127.0.0.1:{port}{real.path}"
        )
        with ImpatientConnection.connect(
            site.environment["DATABASE_URL"], prepare_threshold=None
        ) as pooled:
            assert pooled.prepare_threshold is None
        site.add_server()
        _, seats = friend_game(visit(site), visit(site))
        assert play(seats, "11")["moves"] == ["1", "1"]
        assert site.run("backup", tmp_path).returncode == 0
        with psycopg.connect(direct) as database:
            held = database.execute(
                "SELECT count(*) FROM pg_locks JOIN pg_database d ON database = d.oid "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            assert held.fetchone() == (0,)
        site.server.kill()


BAD_PARAMETERS = [
    "charset*=zz''a%41",
    "charset*=hex''a%41",
    "charset*=idna''a%ff",
    "charset=hex",
    "charset=rot13",
    "charset=idna",
    "charset=undefined",
    "charset*=utf-8''a%00",
    "a*0=b; a*=c",
    "q=nan",
]
ODD_VALUES = ['"a\\000bcdefghij"', "\xff\xfe", "http://[", "%00", "Bearer \xff", ";;=,", "9" * 5000]


def test_no_header_gets_a_server_error(site):
    token = "a" * 32
    form = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    form["Content-Type"] = "application/x-www-form-urlencoded"
    cases = [({"Cookie": f"csrftoken={token}; {name}={value}"}, "a=%ff")
             for name in ("sessionid", "csrftoken", "django_language", "messages")
             for value in ODD_VALUES]  # fmt: skip
    for name in ("Accept", "Accept-Language", "Authorization", "Origin", "Referer", "Range"):
        cases += [({name: value}, "a=b") for value in ODD_VALUES]
    for parameter in BAD_PARAMETERS:
        part = f'--x\r\nContent-Disposition: form-data; name="a"; {parameter}\r\n\r\nb\r\n--x--\r\n'
        cases += [
            ({"Content-Type": f"text/plain; {parameter}"}, "a=%ff"),
            ({"Content-Type": f"{form['Content-Type']}; {parameter}"}, "a=%ff"),
            ({"Content-Type": f"multipart/form-data; boundary=x; {parameter}"}, part),
            ({"Content-Type": "multipart/form-data; boundary=x"}, part),
            ({"Accept": f"text/html; {parameter}"}, "a=b"),
        ]
    failed = [
        (method, str(headers)[:90])
        for headers, body in cases
        for method, path in (("GET", "/search/?clock=%ff"), ("POST", "/language/"))
        if answer(site, path, method, body, form | headers)[0] >= 500
    ]
    assert failed == []


def test_socket_with_a_damaged_session_cookie_is_nobodys(site, visit):
    opened = visit(site).connect(cookies='sessionid="a\\000bcdefghij"')
    assert opened.latest("me")["player"] is None


def test_full_server_says_so_before_it_runs_out_of_sockets(new_site, visit):
    site = new_site()
    _, seats = friend_game(visit(site), visit(site))
    psutil.Process(site.server.process.pid).rlimit(resource.RLIMIT_NOFILE, (512, 512))
    with ExitStack() as crowd:
        for _ in range(445):
            crowd.enter_context(socket.create_connection(("127.0.0.1", site.server.port)))
        status, text = answer(site)
        assert (status, "is full" in text, "dolu" in text) == (503, True, True)
        assert play(seats, "11")["moves"] == ["1", "1"]
    eventually(lambda: answer(site)[0] == 200)
    assert "refused until" in site.server.log.read_text()

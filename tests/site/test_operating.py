"""Health, metrics, logs, stopping, and starting together."""

import logging
import re
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import psycopg
import pytest
from django.core.cache import cache
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from live import background, memory
from live.outages import is_outage
from mangala_site import addresses, logs
from mangala_site.management.commands import serve
from tests.clients import friend_game, play
from tests.commands import MANGALA
from tests.servers import Server, eventually


def get(site, path, **headers):
    connection = HTTPConnection("127.0.0.1", site.server.port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


@pytest.mark.django_db
def test_health_names_what_is_wrong(client, settings, dead_port, monkeypatch):
    def health(query=""):
        response = client.get(f"/healthz{query}")
        return response.status_code, response.text

    assert health() == (200, "ok\n")
    settings.REDIS_URL = f"redis://127.0.0.1:{dead_port}"
    backend = "django.core.cache.backends.redis.RedisCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": settings.REDIS_URL}}
    monkeypatch.setattr(background, "stalled_s", lambda step: 4)
    assert health() == (503, "redis unreachable\ntimers stalled\n")
    assert health("?only=database") == (200, "ok\n")
    assert health("?only=weather")[0] == 400


def test_metrics_need_the_token_and_the_log_keeps_secrets(site, new_site, visit):
    assert get(site, "/metrics")[0] == get(site, "/metrics", Authorization="Bearer ")[0] == 404
    own = new_site(MANGALA_METRICS_TOKEN="sesame-sesame", MANGALA_LOG_LEVEL="debug")
    host = visit(own)
    host.post("/sign-up/", name="Ayla", password="kuyu-hazine-48", again="kuyu-hazine-48")
    game, seats = friend_game(host, visit(own))
    play(seats, "11")
    assert seats[0].ask("move", game=game, ply=0, move="6") == "stale_move"

    assert get(own, "/metrics")[0] == get(own, "/metrics", Authorization="Bearer open")[0] == 404
    _, text = get(own, "/metrics?token=sesame-sesame", Authorization="Bearer sesame-sesame")
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["mangala_sockets",] == 2
    assert samples["mangala_live_games",] == 1
    assert samples["mangala_command_seconds_count", "move"] == 2
    assert samples["mangala_refusals_total", "stale_move"] == 1
    assert samples["mangala_healthy", "database"] == 1
    assert samples["mangala_response_seconds_count", "3xx"] == 3

    log = own.server.log.read_text()
    assert f"POST '/game/{game[:4]}…/join/' 302" in log
    cookies = re.findall(r"=(\w{20,})", host.cookie_header)
    key = (own.folder / "data" / "secret-key").read_text()
    assert len(cookies) == 2
    assert [s for s in (game, key, "sesame", "kuyu-hazine", *cookies) if s in log] == []


def record_of(error, created=100):
    record = logging.LogRecord("x", 40, "x.py", 1, "It failed", (), (type(error), error, None))
    record.created = created
    return record


def test_secrets_in_an_error_are_left_out():
    error = ValueError("key-of-the-site at redis://:pw@host\nDETAIL:  Key (session)=(abc) exists")
    text = logs.Discreet(["key-of-the-site", ""]).format(record_of(error))
    assert text.endswith("[secret] at redis://:[secret]@host\nDETAIL: [left out]")


def test_outage_gets_a_line_now_and_then_and_a_mistake_always_gets_its_traceback():
    brief, away = logs.BriefOutages(), OperationalError("gone\nfor now")
    away.__cause__ = psycopg.errors.AdminShutdown()
    records = [record_of(away, created) for created in (100, 101, 111)]
    assert [brief.filter(record) for record in records] == [True, False, True]
    assert (records[0].getMessage(), records[0].exc_info) == ("It failed: gone", None)
    with pytest.raises(sqlite3.OperationalError) as missing:
        sqlite3.connect(":memory:").execute("SELECT * FROM nowhere")
    for mistake in (missing.value, psycopg.errors.DeadlockDetected(), KeyError()):
        record = record_of(mistake)
        assert (is_outage(mistake), brief.filter(record)) == (False, True)
        assert record.exc_info


def test_expired_keys_leave_the_memory(settings):
    backend = "django.core.cache.backends.locmem.LocMemCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": "expiring"}}
    for name, lifetime_s in (("gone", -1), ("kept", 60), ("for_good", None)):
        cache.set(name, 1, lifetime_s)
    memory.forget_expired()
    assert sorted(cache._cache) == [":1:for_good", ":1:kept"]


def test_requests_leave_no_database_connection_behind(site):
    def open_files():
        return len(psutil.Process(site.server.process.pid).open_files())

    get(site, "/rules/")
    before, most = open_files(), 0
    for _ in range(30):
        get(site, "/rules/")
        most = max(most, open_files())
    assert most <= before + 4


def all_gone(processes):
    def running(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return not any(map(running, processes))


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.one_database
@pytest.mark.slow
def test_no_worker_outlives_the_server(new_site, visit, ending):
    site = new_site(command=MANGALA)
    visitor = visit(site)
    game = visitor.start("/play/bot/", level="hard", clock="none")
    player = visitor.connect(watch=game)
    state = player.latest("game", lambda state: state["turn"] == 0)
    workers = psutil.Process(site.server.process.pid).children(recursive=True)
    assert workers
    assert player.ask("move", game=game, ply=len(state["moves"]), move=state["legal"][0]) is None
    site.server.process.send_signal(ending)
    status = site.server.process.wait(30)
    eventually(lambda: all_gone(workers))
    if ending == signal.SIGTERM:
        assert (status, player.close_code()) == (0, 4503)
        assert site.server.log.read_text().endswith("Stopped\n")


def test_sigterm_lets_a_request_finish(new_site, visit):
    site = new_site()
    visit(site).post("/sign-up/", name="Ayla", password="kuyu-48x", again="kuyu-48x")
    # Long enough to be under way at the signal, and well within the time that a stop allows.
    site.shell(
        "from players.passwords import Hasher\n"
        "slow = Hasher().encode('kuyu-48x', 'salt', 300_000)\n"
        "Player.objects.filter(name='Ayla').update(password=slow)"
    )
    visitor, watcher = visit(site), visit(site).connect()
    visitor.get("/")
    token = re.search(r"csrftoken=(\w+)", visitor.cookie_header)[1]
    connection = HTTPConnection("127.0.0.1", site.server.port)
    headers = {"Cookie": visitor.cookie_header, "X-CSRFToken": token}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("POST", "/sign-in/", "username=Ayla&password=kuyu-48x", headers)
    for _ in range(3):
        watcher.ask("pong")
    site.server.process.terminate()
    assert connection.getresponse().status == 302
    assert site.server.process.wait(30) == 0


@pytest.mark.slow
def test_sigterm_ends_a_server_that_has_more_requests_than_it_can_finish(new_site, visit):
    site = new_site(command=MANGALA)
    visitor, watcher = visit(site), visit(site).connect()
    visitor.get("/")
    token = re.search(r"csrftoken=(\w+)", visitor.cookie_header)[1]
    headers = {"Cookie": visitor.cookie_header, "X-CSRFToken": token}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    with ExitStack() as waiting:
        for number in range(70):
            connection = HTTPConnection("127.0.0.1", site.server.port)
            connection.request("POST", "/sign-in/", f"username=p{number}&password=x", headers)
            waiting.callback(connection.close)
        for _ in range(3):
            watcher.ask("pong")
        site.server.process.terminate()
        assert site.server.process.wait(40) == 0
    assert site.server.log.read_text().endswith("Stopped\n")


def test_sigterm_while_starting_is_clean_too(new_site):
    site = new_site(serving=False)
    command = [*MANGALA, "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=site.environment, **pipes) as server:
        assert server.stdout.readline() == "Starting Mangala…\n"
        workers = eventually(psutil.Process(server.pid).children)
        server.terminate()
        assert "Traceback" not in server.stdout.read()
    assert server.returncode == 0
    eventually(lambda: all_gone(workers))


@pytest.mark.slow
def test_processes_that_start_together_migrate_once(new_site):
    site = new_site(serving=False)

    def start(number):
        site.servers.append(Server(site.environment, site.folder / f"{number}.log", MANGALA))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(start, range(3)))
    code = (
        "from django.db.migrations.recorder import MigrationRecorder as R\n"
        "rows = list(R.Migration.objects.values_list('app', 'name'))\n"
        "print(len(rows) - len(set(rows)), Group.objects.count())"
    )
    assert site.shell(code) == "0 1\n"


def test_classroom_address_comes_before_a_containers_and_needs_a_running_interface(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "192.168.5.5",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.23",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    statuses = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)
    assert addresses.sharing_advice("0.0.0.0", 8000) == [
        "Share this address, and use it here too: http://192.168.1.23:8000/",
        "On this computer's other networks: http://172.17.0.1:8000/",
    ]
    entries.clear()
    assert "on no network" in addresses.sharing_advice("0.0.0.0", 8000)[0]


def test_waiting_tabs_do_not_flood_the_log_and_the_games_tab_keeps_its_ids():
    def answered(status):
        fields = {"name": "django.request", "msg": "/games/abcdefgh2345/", "status_code": status}
        return logging.makeLogRecord(fields)

    brief = logs.BriefOutages()
    assert [brief.filter(answered(s)) for s in (503, 503, 500, 500)] == [True, False, True, True]
    assert logs.Discreet([]).format(answered(500)).endswith("/games/abcd…/")


def test_sigterm_waits_until_the_workers_have_been_started(monkeypatch):
    started = []

    def start():
        signal.raise_signal(signal.SIGTERM)
        started.append(True)

    monkeypatch.setattr(serve.pool, "start", start)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            serve._start_bots()
    finally:
        signal.signal(signal.SIGTERM, before)
    assert started


def test_pgbouncers_farewell_at_a_commit_is_an_outage():
    assert is_outage(psycopg.InternalError("received 2 results from command 'COMMIT'"))
    assert not is_outage(psycopg.InternalError("cache lookup failed"))

"""`serve --workers`, and what several processes do for each other."""

import asyncio
import pickle
import re
import signal
import socket
import sys
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

from live.refusals import Refusal, RefusedError
from mangala_site.serving import supervisor
from tests.clients import friend_game, play
from tests.servers import eventually

TOKEN = "a-token-that-is-long-enough-to-be-one"


def metrics(server):
    request = Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return response.read().decode()


def workers_of(server):
    """The latest process of each, by number."""
    found = re.findall(r"Worker (\d+) is process (\d+)", server.log.read_text())
    return {int(number): int(pid) for number, pid in found}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("workers", "why"),
    [
        ("2", "Set DATABASE_URL and REDIS_URL, or leave out --workers"),
        ("0", "'0' is not a number from 1 to 64"),
        ("many", "'many' is not a number from 1 to 64"),
    ],
)
def test_workers_say_what_they_need(workers, why, new_site):
    done = new_site(serving=False, sqlite=True).run("serve", "--port", "0", "--workers", workers)
    assert done.returncode
    assert why in done.stderr


@pytest.mark.services
@pytest.mark.slow
def test_workers_share_bots_and_are_restarted_replaced_and_stopped(new_site, visit):
    site = new_site(serving=False, prepared=True, MANGALA_METRICS_TOKEN=TOKEN)
    server = site.add_server("--workers", "2")
    first, person = workers_of(server), visit(site)
    assert re.findall(r'mangala_sockets{worker="(\d)"}', metrics(server)) in (
        ["1", "2"],
        ["2", "1"],
    )

    game = person.start("/play/bot/", level="easy", clock="none")
    tab = person.connect(watch=game)
    state = tab.latest("game", lambda state: state["turn"] == 0)
    assert tab.ask("move", game=game, ply=len(state["moves"]), move=state["legal"][-1]) is None
    tab.latest("game", lambda now: now["turn"] == 0 and len(now["moves"]) > len(state["moves"]))
    assert [psutil.Process(pid).children() for pid in first.values()] == [[], []]

    game, seats = friend_game(host := visit(site), guest := visit(site))
    play(seats, "22")
    psutil.Process(first[1]).kill()
    eventually(lambda: workers_of(server)[1] != first[1], within_s=120)
    assert workers_of(server)[2] == first[2]

    before = [psutil.Process(pid) for pid in workers_of(server).values()]
    seats = [each.connect(watch=game) for each in (host, guest)]
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: "All workers were replaced" in server.log.read_text(), within_s=120)
    assert all(map(has_ended, before))
    assert [each.close_code() for each in seats] == [4503, 4503]
    assert play([each.connect(watch=game) for each in (host, guest)], "3")["moves"] == [*"223"]

    family = psutil.Process(server.process.pid).children(recursive=True)
    server.process.terminate()
    assert server.process.wait() == 0
    eventually(lambda: all(map(has_ended, family)))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


@pytest.mark.services
def test_process_hears_only_its_own_games(new_site, visit):
    site = new_site(MANGALA_METRICS_TOKEN=TOKEN)
    other = site.add_server()

    def heard():
        return float(re.search(r"^mangala_news_heard_total (\S+)", metrics(other), re.M)[1])

    game, seats = friend_game(visit(site), visit(site))
    play(seats, "22")
    assert heard() == 0
    spectator = visit(other).connect(watch=game)

    def one_more_move_is_heard():
        state = play(seats, seats[0].latest("game")["legal"][0])
        spectator.latest("game", lambda seen: seen["moves"] == state["moves"])
        return heard()

    # The two may not have met yet.
    assert eventually(one_more_move_is_heard) == 1


@pytest.mark.services
@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGTERM])
def test_clock_stands_while_a_lost_processes_player_comes_back(end, new_site, visit):
    site = new_site()
    other = site.add_server()
    host, guest = visit(site), visit(site)
    game, seats = friend_game(host, guest)
    before = play(seats, "22")
    watcher = visit(other).connect(watch=game)
    # By then the processes have met, and the leases are written.
    eventually(lambda: len(seats[0].all("ping")) > 2)
    site.server.process.send_signal(end)
    held = watcher.latest("game", lambda now: now["version"] > before["version"])
    assert held["deadline"]["at"] >= before["deadline"]["at"] + 2000
    turn = held["turn"]
    assert held["clock"]["remaining_ms"][turn] < before["clock"]["remaining_ms"][turn]
    assert held["clock"]["remaining_ms"][1 - turn] == before["clock"]["remaining_ms"][1 - turn]


def test_a_worker_that_hangs_at_its_start_is_ended(monkeypatch):
    monkeypatch.setattr(
        supervisor, "COMMAND", [sys.executable, "-c", "import signal; signal.pause()"]
    )
    monkeypatch.setattr(supervisor, "START_WITHIN_S", 0.1)
    with socket.socket() as listener, pytest.raises(supervisor.StartError):
        asyncio.run(supervisor.Worker(1, listener).replace())


def test_a_refusal_can_cross_to_another_process():
    assert pickle.loads(pickle.dumps(RefusedError(Refusal.TOO_FAST))).code is Refusal.TOO_FAST
